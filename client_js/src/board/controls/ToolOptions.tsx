/** The bar of choices for the current tool. */
import type { Signal } from "@preact/signals";
import { Brush, Circle, Eraser, Hexagon, type LucideIcon, Signature, Square, Triangle } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { allowedCellPx, draftOf, fromCorner, type GridDraft } from "../../geometry/alignment";
import { board, sendAll } from "../../session";
import { Button, confirm } from "../../ui";
import { coverAll, liftAll, realign } from "../maps/commands";
import { showBoard } from "../model/framing";
import * as state from "../model/state";

interface ChoiceProps<T> {
  of: Signal<T>;
  value: NoInfer<T>;
  icon?: LucideIcon;
  label?: string;
  children?: ComponentChildren;
}

function Choice<T>({ of, value, ...button }: ChoiceProps<T>) {
  const choose = () => {
    of.value = value;
  };
  return <Button small kind="ghost" pressed={of.value === value} onClick={choose} {...button} />;
}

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
  const text = "Players will see the whole map, and everyone on it who is not hidden.";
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
      <Button
        small
        kind="ghost"
        disabled={Object.keys(board.value.fog).length === 0}
        onClick={liftEverywhere}
      >
        Lift all
      </Button>
    </>
  );
}

const SQUARE_HINTS = {
  mark: "To fit the grid, zoom in and drag across one square of the map, corner to corner.",
  stretch: "Drag a crossing onto the map's own, then one further off. The ring slides the whole grid.",
};
const HEX_HINTS = {
  mark: "To fit the grid, zoom in and drag from the middle of one hex to the middle of the next. The hexes must have a point at the top.",
  stretch: "Drag a hex onto the map's own, then one further off. The ring slides the whole grid.",
};

function AlignOptions() {
  const { alignMode, gridDraft, chosenTool } = state;
  const [map, draft] = [board.value.map, gridDraft.value];
  if (!map || !draft) return null;
  const leave = () => {
    chosenTool.value = "select";
  };
  const apply = async () => {
    if (!(await sendAll(realign(map, draft)))) return;
    leave();
    showBoard();
  };
  const { hex } = draft;
  const chooseShape = (isHex: boolean) => () => {
    gridDraft.value = draftOf(map, isHex);
    alignMode.value = "mark";
  };
  const typed = (label: string, value: number, draftFor: (typed: number) => GridDraft) => (
    <label class="board-number">
      {label}
      <input
        type="number"
        step="any"
        min={1}
        value={Number(value.toFixed(3))}
        onChange={({ currentTarget: { valueAsNumber } }) => {
          if (!(valueAsNumber > 0)) return;
          const next = draftFor(valueAsNumber);
          gridDraft.value = { ...next, cellPx: allowedCellPx(next.cellPx, map) };
        }}
      />
    </label>
  );
  return (
    <div class="board-align">
      <fieldset class="row wrap" aria-label="The map's grid">
        <Button small pressed={!hex} icon={Square} onClick={chooseShape(false)}>
          Squares
        </Button>
        <Button small pressed={hex} icon={Hexagon} onClick={chooseShape(true)}>
          Hexes
        </Button>
      </fieldset>
      <p class="hint">{(hex ? HEX_HINTS : SQUARE_HINTS)[alignMode.value]}</p>
      <div class="row wrap">
        <Choice of={alignMode} value="mark">
          {hex ? "1. Mark two hexes" : "1. Mark a square"}
        </Choice>
        <Choice of={alignMode} value="stretch">
          2. Fine-tune
        </Choice>
      </div>
      <div class="row wrap">
        {typed("Pixels a cell", draft.cellPx, (cellPx) => ({ ...draft, cellPx }))}
        {typed("Cells across", map.width_px / draft.cellPx, (cells) => fromCorner(map.width_px / cells, hex))}
      </div>
      <div class="row">
        <Button small kind="primary" onClick={apply}>
          Use this grid
        </Button>
        <Button small onClick={leave}>
          Leave it as it was
        </Button>
      </div>
    </div>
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
  align: AlignOptions,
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
