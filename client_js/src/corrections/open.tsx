/** These dialogs' code is fetched when each is first opened. */
import type { Amend } from "../session";
import { branch } from "../timeline/state";
import { lazy, openDialog, opener } from "../ui";

export const openActions = opener(async () => (await import("./Actions")).Actions);

const Correction = lazy(async () => (await import("./Correction")).Correction);
const AmendPreview = lazy(async () => (await import("./AmendPreview")).AmendPreview);

export function openCorrection(seq: number, actor?: string): void {
  openDialog((close) => <Correction seq={seq} actor={actor} onClose={close} />);
}

export function openPreview(amend: Amend, summary: string): void {
  const tip = branch.peek()?.tip;
  const [onLine, words] = [{ ...amend, tip }, tip ? `${summary} The table moves to this branch.` : summary];
  openDialog((close) => <AmendPreview amend={onLine} summary={words} onClose={close} />);
}
