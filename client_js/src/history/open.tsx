/** The dialogs about the past, whose code is fetched when one is first opened. */
import { opener } from "../dialogs/open";
import type { Amend } from "../session";
import { lazy, openDialog } from "../ui";

export const openActions = opener(async () => (await import("./amend/Actions")).Actions);
export const openBranches = opener(async () => (await import("./Branches")).Branches);
export const openRoundAgain = opener(async () => (await import("./RoundAgain")).RoundAgain);
export const openCopyFight = opener(async () => (await import("./CopyFight")).CopyFight);

const Correction = lazy(async () => (await import("./amend/Correction")).Correction);
const AmendPreview = lazy(async () => (await import("./amend/AmendPreview")).AmendPreview);

export function openCorrection(seq: number, actor?: string): void {
  openDialog((close) => <Correction seq={seq} actor={actor} onClose={close} />);
}

export function openPreview(amend: Amend, summary: string): void {
  openDialog((close) => <AmendPreview amend={amend} summary={summary} onClose={close} />);
}
