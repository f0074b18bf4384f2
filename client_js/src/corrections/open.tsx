/** These dialogs' code is fetched when each is first opened. */
import type { Amend } from "../session";
import { lazy, openDialog, opener } from "../ui";

export const openActions = opener(async () => (await import("./Actions")).Actions);

const Correction = lazy(async () => (await import("./Correction")).Correction);
const AmendPreview = lazy(async () => (await import("./AmendPreview")).AmendPreview);

export function openCorrection(seq: number, actor?: string): void {
  openDialog((close) => <Correction seq={seq} actor={actor} onClose={close} />);
}

export function openPreview(amend: Amend, summary: string): void {
  openDialog((close) => <AmendPreview amend={amend} summary={summary} onClose={close} />);
}
