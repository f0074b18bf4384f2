/** What the server says about a ruleset: the schemas from which forms are drawn, and its words. */
import { computed, effect, signal } from "@preact/signals";
import type { Data } from "../protocol/messages";
import type { Condition } from "../protocol/types.gen";
import { api } from "./http";
import { standIn } from "./recorded";
import { showError } from "./session";
import { epoch, live } from "./state";

export interface Schema {
  $ref?: string;
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  propertyNames?: Schema;
  items?: Schema | false;
  prefixItems?: Schema[];
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  "x-choices"?: { value: string | number; label: string; hint: string }[];
  "x-group"?: string;
  /** The field is shown only once one of these other fields is set. */
  "x-shown-with"?: string[];
  /** No form asks for it. */
  "x-unasked"?: boolean;
  "x-offers"?: "saves" | "checks" | "conditions" | "attacks" | "acts";
  /** The keys of this map start as the names in this list among the table's options. */
  "x-keys-from"?: string;
  /** The page sets this from those options: the value of each such key that the map leaves out. */
  "x-usual"?: Data;
  /** A sheet's form has this field only while an option of the table has one of these values. */
  "x-shown-under"?: { option: string; values: unknown[] };
  /** The names in this list among the table's options are saves. */
  "x-names-saves"?: boolean;
  "x-multiline"?: boolean;
  "x-advanced"?: boolean;
  "x-house"?: boolean;
  "x-combatant"?: boolean;
}

export interface RulesetSummary {
  id: string;
  name: string;
  description: string;
  credit: string;
  examples: { id: string; name: string; description: string }[];
}

export interface CompendiumSummary {
  id: string;
  title: string;
  /** The list on a sheet that its items go to. Empty for creatures. */
  field: string;
}

export interface SetUp {
  name: string;
  options: Data;
  conditions: Condition[];
}

export interface Ruleset extends RulesetSummary {
  sheet: Schema;
  options: Schema;
  feats: { type: string; gm_only: boolean; occasional: boolean; schema: Schema }[];
  $defs: Record<string, Schema>;
  presets: { name: string; sheet: Data; options: Data }[];
  setups: SetUp[];
  compendiums: CompendiumSummary[];
  reads_stat_blocks: boolean;
  has_sheet_buttons: boolean;
  has_reactions: boolean;
  checks: string[];
  harm_unit: string;
  harm_amounts: number[];
  conditions: string[];
  stock_conditions: { name: string; does: string[] }[];
  saves: string[];
  save_difficulty: string;
  stat_words: Record<string, Record<string, string>>;
  health_stat: string;
}

export const loadRuleset = (id: string) => api<Ruleset>(`api/rulesets/${encodeURIComponent(id)}`);

/** Follows a `$ref`. What is said at the place of use wins over the definition. */
export function resolveRef(schema: Schema, rules: Pick<Ruleset, "$defs">): Schema {
  const { $ref, ...here } = schema;
  return $ref
    ? { ...resolveRef(rules.$defs[$ref.slice($ref.lastIndexOf("/") + 1)] ?? {}, rules), ...here }
    : schema;
}

const loaded = signal<Ruleset | null>(null);
const wanted = computed(() => live.value.ruleset);
/** The table's ruleset; null until it has arrived. */
export const ruleset = computed(() => (loaded.value?.id === wanted.value ? loaded.value : null));

effect(() => {
  // Reading the epoch tries again after a reconnect.
  if (!epoch.value || !wanted.value || ruleset.peek() || standIn.peek()) return;
  loadRuleset(wanted.value).then((rules) => {
    loaded.value = rules;
  }, showError);
});
