/** These dialogs' code is fetched when each is first opened. */
import { opener } from "../ui";

export const openInvite = opener(async () => (await import("./Invite")).Invite);
export const openPeople = opener(async () => (await import("./People")).People);
