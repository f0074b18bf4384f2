/** These dialogs' code is fetched when each is first opened. */
import { opener } from "../ui";

export const openSettings = opener(async () => (await import("./Settings")).Settings);
export const openNextFight = opener(async () => (await import("./NextFight")).NextFight);
export const openRest = opener(async () => (await import("./Rest")).Rest);
export const openPassTime = opener(async () => (await import("./PassTime")).PassTime);
export const openSurprise = opener(async () => (await import("./Surprise")).Surprise);
export const openShortcuts = opener(async () => (await import("./Shortcuts")).Shortcuts);
