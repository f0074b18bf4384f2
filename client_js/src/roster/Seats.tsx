import { useComputed } from "@preact/signals";
import { Crown, Hourglass, UserPlus } from "lucide-preact";
import { placeAll, usualSide } from "../combatants/placing";
import {
  awaited,
  canAct,
  combatants,
  delaySeconds,
  isGm,
  type SeatView,
  seats,
  send,
  status,
} from "../session";
import { Button } from "../ui";

/** Gives a player a blank combatant, whose sheet they can fill in. */
export async function giveNewCombatant(seat: string, name: string): Promise<void> {
  const side = usualSide(true);
  const [at] = placeAll([{ side, playable: true }]);
  const [combatant] = (await send({ type: "add_combatant", name, side, at, playable: true }))?.ids ?? [];
  if (combatant) await send({ type: "assign", combatant, seat });
}

function Seat({ id, seat }: { id: string; seat: SeatView }) {
  const online = status.value.online.includes(id);
  const isKnown = delaySeconds.value === 0;
  const owns = (combatant: string) => combatants.value[combatant]?.seat === id;
  const thinking = useComputed(() => awaited.value.some(owns)).value;
  const empty = useComputed(() => !Object.keys(combatants.value).some(owns)).value;
  return (
    <li class={online ? "person online" : "person"}>
      {isKnown && <i aria-hidden="true" />}
      <bdi class="clip">{seat.name}</bdi>
      {seat.role === "gm" && <Crown size={13} role="img" aria-label="runs the game" />}
      {isKnown && (online ? <span class="sr-only">online</span> : <small>away</small>)}
      {thinking && <Hourglass size={13} role="img" aria-label="is being waited for" />}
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
