/** The names that a shared field leaves to the ruleset, the table or the sheet at hand. */
import { type Data, keptConditions, ruleset, type Schema } from "../session";
import type { Choice, Definitions } from "./schema";

export const asChoices = (names: string[]): Choice[] =>
  names.map((name) => ({ value: name, label: name, hint: "" }));

/** A form for a command has no ruleset of its own, and takes the table's. */
const ownOr = (rules?: Definitions) => (rules?.saves ? rules : ruleset.value);

/** Every condition that does something, with what it does as its hint. */
export function knownConditions(rules?: Definitions): Choice[] {
  const { stock_conditions = [], conditions = [] } = ownOr(rules) ?? {};
  const kept = keptConditions.value.map(({ name }) => String(name));
  const stock = stock_conditions.filter(({ name }) => !kept.includes(name));
  return [
    ...stock.map(({ name, does }) => ({ value: name, label: name, hint: does.join(", ") })),
    ...asChoices([...conditions, ...kept]),
  ];
}

/** The only values that the field takes, if it offers the ruleset's saves or checks. */
export function offeredBy(field: Schema, rules: Definitions): Choice[] | undefined {
  const { saves = [], checks = [] } = ownOr(rules) ?? {};
  if (field["x-offers"] === "saves") return asChoices(saves);
  return field["x-offers"] === "checks" ? asChoices([...new Set([...checks, "save"])]) : undefined;
}

/** Makes a feat's fields offer the weapons, attacks or acts of the sheet. One with nothing to offer is left out. */
export function withOwnItems(schema: Schema, sheet: Data = {}): Schema {
  const fields = Object.entries(schema.properties ?? {}).flatMap(([key, field]): [string, Schema][] => {
    const named =
      field["x-offers"] === "attacks" || field["x-offers"] === "acts" ? field["x-offers"] : undefined;
    const items = sheet[named ?? `${key}s`];
    const names = Array.isArray(items) ? [...new Set(items.map((item) => String(item?.name ?? item)))] : [];
    if (named && names.length === 0) return [];
    const usual = {
      value: "",
      label: named === "acts" ? "all" : String(sheet.routine || "as usual"),
      hint: "",
    };
    const listed = named ? [usual] : field["x-choices"];
    return [[key, listed ? { ...field, "x-choices": [...listed, ...asChoices(names)] } : field]];
  });
  return { ...schema, properties: Object.fromEntries(fields) };
}

/** Gives each map that takes its keys from the table's options a field for each of them, with its usual value. */
export function withKeysFrom(schema: Schema, options: Data): Schema {
  const fields = Object.entries(schema.properties ?? {}).map(([key, field]): [string, Schema] => {
    const listed = options[field["x-keys-from"] ?? ""];
    if (!Array.isArray(listed)) return [key, field];
    return [key, { ...field, "x-usual": Object.fromEntries(listed.map(({ name, usual }) => [name, usual])) }];
  });
  return { ...schema, properties: Object.fromEntries(fields) };
}
