/** These dialogs' code is fetched when each is first opened. */
import { lazy, openDialog, opener } from "../ui";

export const openLibrary = opener(async () => (await import("./Library")).Library);

const RosterImport = lazy(async () => (await import("./RosterImport")).RosterImport);
export const openRoster = (file?: File) =>
  openDialog((close) => <RosterImport file={file} onClose={close} />);
