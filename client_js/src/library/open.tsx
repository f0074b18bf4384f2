/** These dialogs' code is fetched when each is first opened. */
import type { CompendiumSummary } from "../session";
import { lazy, openDialog, opener } from "../ui";

export const openLibrary = opener(async () => (await import("./Library")).Library);

const Bestiary = lazy(async () => (await import("./Bestiary")).Bestiary);
export const openBestiary = (of: CompendiumSummary) =>
  openDialog((close) => <Bestiary of={of} onClose={close} />);

const RosterImport = lazy(async () => (await import("./RosterImport")).RosterImport);
export const openRoster = (file?: File) =>
  openDialog((close) => <RosterImport file={file} onClose={close} />);
