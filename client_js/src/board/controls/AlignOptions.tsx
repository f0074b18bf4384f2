/** The bar for fitting the grid to a map. */
import { Hexagon, Square } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import {
  allowedCellPx,
  type Cells,
  cellsAcross,
  draftOf,
  fromCorner,
  type GridDraft,
  placed,
} from "../../geometry/alignment";
import { board, hasBegun, send } from "../../session";
import { Button } from "../../ui";
import { aligning, alignMode, gridDraft, paintGridDraft } from "../input/aligning";
import { showBoard } from "../model/framing";
import { chosenTool } from "../model/state";
import { Choice, useTool } from "./toolParts";

const SQUARE_HINTS = {
  mark: "To fit the grid, zoom in and drag across one square of the map, corner to corner.",
  stretch: "Drag a crossing onto the map's own, then one further off. The ring slides the whole grid.",
};
const HEX_HINTS = {
  mark: "To fit the grid, zoom in and drag from the middle of one hex to the middle of the next.",
  stretch: "Drag a hex onto the map's own, then one further off. The ring slides the whole grid.",
};

export function AlignOptions() {
  const [{ map, grid }, draft] = [board.value, gridDraft.value];
  useTool(aligning, paintGridDraft);
  useLayoutEffect(() => {
    gridDraft.value = map && draftOf(map, grid === "none" ? "square" : grid);
    alignMode.value = "mark";
  }, [map, grid]);
  if (!map || !draft) return null;
  const leave = () => {
    chosenTool.value = "select";
  };
  const apply = async () => {
    const kind = draft.cells === "square" && grid === "none" ? grid : draft.cells;
    if (!(await send({ type: "set_board", ...placed(map, draft), grid: kind }))) return;
    leave();
    showBoard();
  };
  const hex = draft.cells !== "square";
  const chooseShape = (cells: Cells) => () => {
    gridDraft.value = draftOf(map, cells);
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
        <Button small pressed={!hex} icon={Square} onClick={chooseShape("square")}>
          Squares
        </Button>
        <Button small pressed={hex} icon={Hexagon} onClick={chooseShape("hex")}>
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
        {typed("Cells across", cellsAcross(map, draft), (count) => fromCorner(map, count, draft.cells))}
      </div>
      {board.value.sight && hasBegun.value && (
        <p class="hint">With a new grid, the players forget what they have explored.</p>
      )}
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
