export { NumberField, NumberInput } from "./NumberInput";
export { SchemaForm } from "./SchemaForm";
export { SheetForm } from "./SheetForm";
export { isBlank, SheetItems, SheetSummary, SheetTexts } from "./SheetSummary";
export { Stats } from "./Stats";
export { changedKeys, titleOf } from "./schema";
