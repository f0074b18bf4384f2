/** The table's dialogs, whose code is fetched when one is first opened. */
import type { ComponentType } from "preact";
import { lazy, openDialog } from "../ui";

export function opener(load: () => Promise<ComponentType<{ onClose(): void }>>): () => void {
  const Loaded = lazy(load);
  return () => openDialog((close) => <Loaded onClose={close} />);
}

export const openInvite = opener(async () => (await import("./Invite")).Invite);
export const openPeople = opener(async () => (await import("./People")).People);
export const openSettings = opener(async () => (await import("./Settings")).Settings);
export const openLibrary = opener(async () => (await import("./Library")).Library);
export const openNextFight = opener(async () => (await import("./NextFight")).NextFight);
export const openForecast = opener(async () => (await import("./Forecast")).Forecast);
export const openShortcuts = opener(async () => (await import("./Shortcuts")).Shortcuts);

const RosterImport = lazy(async () => (await import("./RosterImport")).RosterImport);
export const openRoster = (file?: File) =>
  openDialog((close) => <RosterImport file={file} onClose={close} />);
