/** The bar of choices for the current tool. */
import { Brush, Circle, Eraser, Signature, Square, Triangle } from "lucide-preact";
import { board, hasFog, sendAll } from "../../session";
import { Button, confirm, lazy } from "../../ui";
import { coverAll, liftAll } from "../maps/fog";
import * as state from "../model/state";
import { Choice } from "./toolParts";

function RulerOptions() {
  const clear = () => {
    state.ruler.value = [];
  };
  return (
    <>
      <span class="hint">Drag to measure. Click to add a waypoint.</span>
      <Button small disabled={state.ruler.value.length === 0} onClick={clear}>
        Clear
      </Button>
    </>
  );
}

function DrawOptions() {
  const { drawMode, ink, INKS } = state;
  return (
    <>
      <Choice of={drawMode} value="line" icon={Signature} label="Line" />
      <Choice of={drawMode} value="rectangle" icon={Square} label="Rectangle" />
      <Choice of={drawMode} value="circle" icon={Circle} label="Circle" />
      <Choice of={drawMode} value="cone" icon={Triangle} label="Cone" />
      <Choice of={drawMode} value="erase" icon={Eraser} label="Erase" />
      <hr />
      <div class="board-inks">
        {Object.entries(INKS).map(([name, colour]) => (
          <Choice key={name} of={ink} value={colour} label={name}>
            <span class="board-ink" style={{ background: colour }} />
          </Choice>
        ))}
      </div>
    </>
  );
}

async function liftEverywhere(): Promise<void> {
  const text = board.value.sight
    ? "Players will see all that their combatants can see."
    : "Players will see the whole map, and everyone on it who is not hidden.";
  if (await confirm({ title: "Lift all the fog?", text, action: "Lift it" })) await sendAll(liftAll());
}

function FogOptions() {
  const { fogCovers, fogMode, brushCells } = state;
  return (
    <>
      <Choice of={fogCovers} value={true}>
        Cover
      </Choice>
      <Choice of={fogCovers} value={false}>
        Lift
      </Choice>
      <hr />
      <Choice of={fogMode} value="rectangle" icon={Square} label="Rectangle" />
      <Choice of={fogMode} value="brush" icon={Brush} label="Brush" />
      {fogMode.value === "brush" && (
        <input
          type="range"
          aria-label="Width of the brush, in cells"
          min={1}
          max={9}
          value={brushCells.value}
          onInput={(event) => {
            brushCells.value = event.currentTarget.valueAsNumber;
          }}
        />
      )}
      <hr />
      <Button small kind="ghost" onClick={() => sendAll(coverAll())}>
        Cover all
      </Button>
      <Button small kind="ghost" disabled={!hasFog.value} onClick={liftEverywhere}>
        Lift all
      </Button>
      {state.liftsRooms.value && <span class="hint">Click a room to lift its fog.</span>}
    </>
  );
}

const OPTIONS = {
  select: null,
  ruler: RulerOptions,
  ping: () => (
    <span class="hint">Click to point. A double click or a long press does it with Select too.</span>
  ),
  draw: DrawOptions,
  fog: FogOptions,
  walls: lazy(async () => (await import("./WallOptions")).WallOptions),
  align: lazy(async () => (await import("./AlignOptions")).AlignOptions),
};

export function ToolOptions() {
  const Options = OPTIONS[state.tool.value];
  return (
    Options && (
      <div class="board-bar" role="toolbar" aria-label="Tool options">
        <Options />
      </div>
    )
  );
}
