/** Reads a JSON Schema as the control that it asks for. */

import type { Data } from "../protocol/messages";
import { isRecord } from "../protocol/patch";
import { type Ruleset, resolveRef, type Schema } from "../session/ruleset";

export type Definitions = Pick<Ruleset, "$defs"> & Partial<Ruleset>;

export interface Choice {
  value: string | number;
  label: string;
  hint: string;
}

export interface Shape {
  /** The schema itself or, of a union, its first member that is no record. */
  plain: Schema | undefined;
  choices: Choice[];
  /** The kinds of record that the value may be, such as a custom item. */
  records: Schema[];
  nullable: boolean;
}

/** "melee_attack" gives "Melee attack". */
export function titleOf(key: string): string {
  const words = key.replaceAll("_", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function members(schema: Schema, rules: Definitions): Schema[] {
  const { anyOf, ...shared } = resolveRef(schema, rules);
  if (!anyOf) return [shared];
  const { title: _title, default: _default, ...inherited } = shared;
  return anyOf.flatMap((member) => members(member, rules)).map((member) => ({ ...inherited, ...member }));
}

export function shapeOf(schema: Schema, rules: Definitions): Shape {
  const all = members(schema, rules);
  const plain = all.filter((each) => each.type !== "null" && !each.properties);
  const offered = plain.find((each) => each["x-choices"])?.["x-choices"];
  const listed = plain
    .flatMap((each) => each.enum ?? [])
    .map((value) => ({ value, label: String(value), hint: "" }));
  return {
    plain: plain[0],
    choices: offered ?? listed,
    records: all.filter((each) => each.properties),
    nullable: all.some((each) => each.type === "null"),
  };
}

/** The tag by which a record says what type it is. */
export function tagOf(record: Schema): string | number | undefined {
  const tags = record.properties?.type?.enum;
  return tags?.length === 1 ? tags[0] : undefined;
}

export function recordFor(shape: Shape, value: unknown): Schema | undefined {
  if (!isRecord(value)) return undefined;
  return shape.records.find((record) => tagOf(record) === value.type) ?? shape.records[0];
}

export function fieldsOf(record: Schema): [string, Schema][] {
  return Object.entries(record.properties ?? {}).filter(
    ([key]) => key !== "type" || tagOf(record) === undefined,
  );
}

/** Whether a form shows the field: one that depends on others waits for one of them, unless it is set itself. */
export function isAsked(key: string, record: Schema, value: Data): boolean {
  const isSet = (name: string) =>
    value[name] !== undefined && !same(value[name], record.properties?.[name]?.default);
  const field = record.properties?.[key] ?? {};
  return !field["x-unasked"] && (field["x-shown-with"]?.some(isSet) !== false || isSet(key));
}

/** A first value that the schema allows, for a new item of a list or a new custom item. */
export function blank(schema: Schema, rules: Definitions): unknown {
  const { plain, choices, records } = shapeOf(schema, rules);
  if (choices[0]) return choices[0].value;
  if (!plain) return records[0] ? blankRecord(records[0], rules) : null;
  if (plain.type === "integer" || plain.type === "number") return Math.max(0, plain.minimum ?? 0);
  if (plain.type === "array") return plain.prefixItems?.map((item) => blank(item, rules)) ?? [];
  return plain.type === "boolean" ? false : plain.type === "object" ? {} : "";
}

function blankRecord(record: Schema, rules: Definitions): Data {
  const needed = Object.entries(record.properties ?? {}).filter(([key]) => record.required?.includes(key));
  return Object.fromEntries(needed.map(([key, field]) => [key, blank(field, rules)]));
}

export function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a ?? null) === JSON.stringify(b ?? null);
}

/** The keys to send so that `before` becomes `after`; null puts one back to its default. */
export function changedKeys(before: Data, after: Data): Data {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !same(before[key], after[key]));
  return Object.fromEntries(keys.map((key) => [key, after[key] ?? null]));
}

/** A value in a few words, such as an item's name or a number's word. */
export function inWords(value: unknown, schema: Schema, rules: Definitions): string {
  const { plain, choices } = shapeOf(schema, rules);
  if (Array.isArray(value)) return value.map((item) => inWords(item, plain?.items || {}, rules)).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (!isRecord(value)) return choices.find((choice) => choice.value === value)?.label ?? String(value ?? "");
  if (typeof value.name === "string") return value.name;
  const parts = Object.entries(value).filter(([, part]) => part !== null && part !== "" && part !== false);
  return parts.map(([key, part]) => `${key.replaceAll("_", " ")} ${inWords(part, {}, rules)}`).join(", ");
}
