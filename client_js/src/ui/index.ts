export * from "./Button";
export * from "./Dialog";
export * from "./files";
export * from "./lazy";
export * from "./Menu";
export * from "./modals";
export * from "./toasts";
