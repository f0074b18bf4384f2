/** The dialogs about combatants, whose code is fetched when one is first opened. */
import type { CompendiumSummary } from "../session";
import { lazy, openDialog } from "../ui";

const AddCombatant = lazy(async () => (await import("./AddCombatant")).AddCombatant);
const AddItems = lazy(async () => (await import("./AddItems")).AddItems);
const SheetEditor = lazy(async () => (await import("./SheetEditor")).SheetEditor);

export function openAddCombatant(): void {
  openDialog((close) => <AddCombatant onClose={close} />);
}

export function openSheetEditor(id: string): void {
  openDialog((close) => <SheetEditor id={id} onClose={close} />);
}

export function openAddItems(id: string, of: CompendiumSummary): void {
  openDialog((close) => <AddItems id={id} of={of} onClose={close} />);
}

export type Ids = [string, ...string[]];

export function openOverride(name: keyof typeof import("./overrides"), ids: Ids): void {
  const Override = lazy(async () => (await import("./overrides"))[name]);
  openDialog((close) => <Override ids={ids} onClose={close} />);
}
