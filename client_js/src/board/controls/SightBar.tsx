/** Tells the GM what the shades on the board mean, and anyone why they see nothing. */
import { useComputed } from "@preact/signals";
import { Eye } from "lucide-preact";
import { board, canAct, hasBegun, hasFog, hasWalls, inSight, isGm, send } from "../../session";
import { Button } from "../../ui";

function Legend() {
  return (
    <div class="board-bar board-legend" role="note" aria-label="What the players see">
      Players:
      <span class="in-sight">see</span>
      <span class="explored">have seen</span>
      <span class="unknown">have not</span>
    </div>
  );
}

export function SightBar() {
  const hasSight = useComputed(() => board.value.sight).value;
  const seesAny = useComputed(() => Object.keys(inSight.value).length > 0).value;
  if (hasSight && seesAny) return isGm.value ? <Legend /> : null;
  if (hasSight) {
    return (
      <p class="board-bar board-legend" role="note">
        {isGm.value
          ? "Players see nothing until a combatant of theirs is on the map."
          : "There is nothing to see yet."}
      </p>
    );
  }
  if (!isGm.value || !canAct.value || hasBegun.value || hasFog.value || !hasWalls.value) return null;
  return (
    <div class="board-bar">
      <Button small kind="ghost" icon={Eye} onClick={() => send({ type: "set_board", sight: true })}>
        Switch sight on
      </Button>
    </div>
  );
}
