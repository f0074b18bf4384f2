/** What a correction needs to know of a command, all read from its schema and traits. */
import { COMMAND_DEFINITIONS, commandFields, hasField } from "../forms/commandSchemas";
import { blank, type Choice, shapeOf } from "../forms/schema";
import { TRAITS } from "../protocol/traits.gen";
import { type Command, type Data, isRecord, type Ruleset, type Schema, type View } from "../session";

export const typeOf = (command: Data) => command.type as Command["type"];

/** The types of command that a correction offers to insert, each with its name in that list. */
const INSERTABLE = Object.entries(TRAITS)
  .flatMap(([type, { insert_as }]) => (insert_as ? { type: type as Command["type"], name: insert_as } : []))
  .sort((a, b) => a.name.localeCompare(b.name));

export const insertable = (roundCommands: string[]) =>
  INSERTABLE.filter(({ type }) => !TRAITS[type].in_round || roundCommands.includes(type));

export function isEditable(command: Data): boolean {
  if (Array.isArray(command.commands)) return command.commands.some(isEditable);
  const type = typeOf(command);
  return hasField(type, "combatant") || (!isOnlyDice(command) && fieldsIn(type).length > 0);
}

/** Whether all that matters in the command is how its dice fell. */
function isOnlyDice(command: Data): boolean {
  const type = typeOf(command);
  return TRAITS[type].correction === "roll" && !hasField(type, "combatant");
}

export const fieldsIn = (type: Command["type"]) => Object.entries(commandFields(type).properties ?? {});

export function peopleIn(view: View): Choice[] {
  return Object.entries(view.combatants).map(([value, { name, out, status }]) => ({
    value,
    label: out ? `${name} (${status})` : name,
    hint: "",
  }));
}

/** Whether the field holds one place on the board. */
export function isPlace(key: string, field: Schema): boolean {
  return (
    (key === "to" || key === "at") && shapeOf(field, COMMAND_DEFINITIONS).plain?.prefixItems?.length === 2
  );
}

/** The board's things of the kind that a field names by id, as `drawing` names one of `drawings`. */
function thingsNamedBy(key: string, field: Schema, view: View): Record<string, Data> | undefined {
  const things = (view.board as unknown as Data)[`${key}s`];
  return field.type === "string" && isRecord(things) ? (things as Record<string, Data>) : undefined;
}

/** How the thing that a command changes stood before it: a combatant, something on the board, or the board. */
export function subjectOf(command: Data, view: View): Data {
  const named = fieldsIn(typeOf(command)).map(
    ([key, field]) => thingsNamedBy(key, field, view)?.[String(command[key])],
  );
  const subject = view.combatants[String(command.combatant)] ?? named.find(Boolean) ?? view.board;
  return subject as unknown as Data;
}

/** The field, with the words and choices that only the ruleset and that moment know. */
export function fieldAsThen(key: string, field: Schema, rules: Ruleset, view: View): Schema {
  const things = thingsNamedBy(key, field, view);
  if (things) {
    const choices = Object.entries(things).map(([value, { label, shape }], index) => ({
      value,
      label: `${index + 1}: ${label || shape || key}`,
      hint: "",
    }));
    return { ...field, "x-choices": choices };
  }
  if (key === "amount") return { ...field, title: `Amount (${rules.harm_unit})` };
  return key === "check" ? { ...field, enum: rules.checks } : field;
}

export function startFeat(combatant: string, view: View): Data {
  const then = view.combatants[combatant];
  return then?.feat ?? then?.last_feat ?? { type: "attack" };
}

/** A command of this type for `combatant`, filled in from how things stood. */
export function startCommand(type: Command["type"], combatant: string, view: View): Data {
  const then = view.combatants[combatant];
  const known: Data = {
    feat: startFeat(combatant, view),
    to: then?.at ?? [0, 0],
    side: then?.side,
    rectangles: [[0, 0, 1, 1]],
    options: {},
    facing: then?.facing ?? 0,
  };
  const { required = [] } = commandFields(type);
  const needed = fieldsIn(type).flatMap(([key, field]) => {
    const value = known[key] ?? (field.type === "boolean" ? blank(field, COMMAND_DEFINITIONS) : undefined);
    return required.includes(key) && value !== undefined ? [[key, value]] : [];
  });
  return { type, ...(hasField(type, "combatant") && { combatant }), ...Object.fromEntries(needed) };
}
