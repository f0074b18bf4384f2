/** These dialogs' code is fetched when each is first opened. */
import { opener } from "../ui";

export const openBranches = opener(async () => (await import("./Branches")).Branches);
export const openRoundAgain = opener(async () => (await import("./RoundAgain")).RoundAgain);
export const openCopyFight = opener(async () => (await import("./CopyFight")).CopyFight);
export const openForecast = opener(async () => (await import("./Forecast")).Forecast);
export const openPassOn = opener(async () => (await import("./PassOn")).PassOn);
export const openEarlierFights = opener(async () => (await import("./EarlierFights")).EarlierFights);
