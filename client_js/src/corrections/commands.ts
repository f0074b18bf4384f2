/** The commands that a correction can hold, and the plain fields of each. */
import type { Choice } from "../forms/schema";
import type { Data, Ruleset, Schema, View } from "../session";

const MOST = 100_000;

export const INSERTABLE = {
  declare: "Declare a feat",
  move: "Move",
  harm: "Harm",
  heal: "Heal",
  update_combatant: "Edit a sheet",
  modify: "Modify a check",
  add_condition: "Add a condition",
  set_status: "Set a status",
  perform: "A feat out of turn",
  add_combatant: "Add a combatant",
  remove_combatant: "Remove a combatant",
};

export const ROLLING = ["roll_initiative", "resolve", "choose", "perform"];

export function isEditable(command: Data): boolean {
  const type = String(command.type);
  if (type === "batch") return (command.commands as Data[]).some(isEditable);
  return type in INSERTABLE || ROLLING.includes(type) || type === "set_initiative" || type === "request_feat";
}

export function peopleIn(view: View): Choice[] {
  return Object.entries(view.combatants).map(([value, { name, out, status }]) => ({
    value,
    label: out ? `${name} (${status})` : name,
    hint: "",
  }));
}

/** A command of this type for `combatant`, filled in from how things stood. */
export function startCommand(type: string, combatant: string, view: View): Data {
  const then = view.combatants[combatant];
  if (type === "add_combatant") return { type, side: then?.side };
  if (type === "declare" || type === "perform")
    return { type, combatant, feat: then?.feat ?? then?.last_feat ?? { type: "attack" } };
  if (type === "move") return { type, combatant, to: then?.at ?? [0, 0] };
  return { type, combatant };
}

const whole = (title: string, minimum: number): Schema => ({
  type: "integer",
  title,
  minimum,
  maximum: MOST,
});
const words = (title: string): Schema => ({ type: "string", title, maxLength: 80 });

/** The fields that need no form of their own. */
export function plainFields(type: unknown, rules: Ruleset): Schema {
  switch (type) {
    case "harm":
    case "heal":
      return { required: ["amount"], properties: { amount: whole(`Amount (${rules.harm_unit})`, 0) } };
    case "set_initiative":
      return { required: ["value"], properties: { value: whole("Initiative", -MOST) } };
    case "modify":
      return {
        required: ["value", "check"],
        properties: {
          value: whole("Add to the next check", -MOST),
          check: { type: "string", title: "Kind of check", enum: rules.checks },
          label: words("Reason"),
        },
      };
    case "set_status":
      return {
        required: ["status"],
        properties: { status: { type: "string", enum: ["out", "fled", "surrendered", "standing"] } },
      };
    case "add_condition": {
      const properties = { name: words("Name"), rounds: whole("Rounds that it lasts", 1) };
      return { required: ["condition"], properties: { condition: { required: ["name"], properties } } };
    }
    case "add_combatant":
      return { required: ["name", "side"], properties: { name: words("Name"), side: words("Side") } };
    default:
      return {};
  }
}
