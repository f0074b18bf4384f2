import { useComputed } from "@preact/signals";
import { Crown, Hourglass, UserPlus } from "lucide-preact";
import { placeNewcomers, usualSide } from "../combatants/placing";
import { canAct, combatants, isGm, phase, type SeatView, seats, send, status, undeclared } from "../session";
import { Button } from "../ui";

/** Gives a player a blank combatant, whose sheet they can fill in. */
async function giveNewCombatant(seat: string, name: string): Promise<void> {
  const side = usualSide(true);
  const [at] = placeNewcomers(side, 1);
  const [combatant] = (await send({ type: "add_combatant", name, side, at, playable: true }))?.ids ?? [];
  if (combatant) await send({ type: "assign", combatant, seat });
}

function Seat({ id, seat }: { id: string; seat: SeatView }) {
  const online = status.value.online.includes(id);
  const owns = (combatant: string) => combatants.value[combatant]?.seat === id;
  const thinking = useComputed(() => phase.value === "declare" && undeclared.value.some(owns)).value;
  const empty = useComputed(() => !Object.keys(combatants.value).some(owns)).value;
  return (
    <li class={online ? "person online" : "person"}>
      <i aria-hidden="true" />
      <bdi class="clip">{seat.name}</bdi>
      {seat.role === "gm" && <Crown size={13} role="img" aria-label="runs the game" />}
      {online ? <span class="sr-only">online</span> : <small>away</small>}
      {thinking && <Hourglass size={13} role="img" aria-label="has yet to declare" />}
      {empty && seat.role === "player" && isGm.value && canAct.value && (
        <Button
          small
          icon={UserPlus}
          label={`Give ${seat.name} a new combatant`}
          onClick={() => giveNewCombatant(id, seat.name)}
        />
      )}
    </li>
  );
}

export function Seats() {
  return (
    <ul class="bare people" aria-label="At the table">
      {Object.entries(seats.value).map(([id, seat]) => (
        <Seat key={id} id={id} seat={seat} />
      ))}
    </ul>
  );
}
