/** The commands' own JSON Schemas. They are large, so only dialogs that load on demand import this. */
import { $defs, COMMANDS } from "../protocol/schemas.gen";
import { type Command, resolveRef, type Schema } from "../session";
import type { Definitions } from "./schema";

/** Pass these as a form's `rules`. */
export const COMMAND_DEFINITIONS = { $defs } as unknown as Definitions;

/** Fields that a command's dialog fills in by other means than a form. */
const NOT_TYPED = ["type", "turn", "combatant", "dice"];

export const hasField = (type: Command["type"], key: string) =>
  key in (resolveRef(COMMANDS[type], COMMAND_DEFINITIONS).properties ?? {});

/** The fields of a command that a person types. `changes` adds what only the ruleset knows, such as its unit. */
export function commandFields(type: Command["type"], changes: Record<string, Schema> = {}): Schema {
  const { properties = {}, required } = resolveRef(COMMANDS[type], COMMAND_DEFINITIONS);
  const fields = Object.entries(properties).filter(([key]) => !NOT_TYPED.includes(key));
  return {
    required,
    properties: Object.fromEntries(fields.map(([key, field]) => [key, { ...field, ...changes[key] }])),
  };
}
