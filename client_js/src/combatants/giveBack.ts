import { combatants, nameOf, select, send } from "../session";
import { confirm } from "../ui";

export async function giveBack(combatant: string): Promise<void> {
  // One that is on offer can simply be taken again.
  const sure =
    combatants.value[combatant]?.playable ||
    (await confirm({
      title: `Give ${nameOf(combatant)} back?`,
      text: "Only the GM can hand this combatant to you again.",
      action: "Give back",
    }));
  if (!sure || !(await send({ type: "assign", combatant, seat: null }))) return;
  select([]);
}
