/** The GM's dialog for the map, the grid, the scale, the board's size, and whether it matters to the rules. */
import { Grid2x2Check, ImageOff, ImagePlus } from "lucide-preact";
import { useState } from "preact/hooks";
import { MAX_CELLS } from "../../geometry/plane";
import { board, send, sendAll } from "../../session";
import { Button, Checkbox, Dialog } from "../../ui";
import { snapTokens } from "../maps/commands";
import { pickMap } from "../maps/open";
import { chosenTool } from "../model/state";

const GRIDS = { square: "Squares", hex: "Hexes", flat_hex: "Flat-topped hexes", none: "No grid" } as const;
const UNITS = { m: "Metres", km: "Kilometres", ft: "Feet", yd: "Yards", mi: "Miles" } as const;
/** The cell that each unit's games usually have. */
const USUAL_SCALE = { m: 1.5, km: 1, ft: 5, yd: 2, mi: 1 };

export function Settings({ onClose }: { onClose(): void }) {
  const { map, grid, columns, rows, scale, unit, reach, even_diagonals } = board.value;
  const [changes, setChanges] = useState<
    Partial<
      Pick<typeof board.value, "grid" | "columns" | "rows" | "scale" | "unit" | "reach" | "even_diagonals">
    >
  >({});
  const form = { grid, columns, rows, scale, unit, reach, even_diagonals, ...changes };
  const change = (more: typeof changes) => setChanges({ ...changes, ...more });

  const save = async () => {
    const moves = form.grid !== grid && form.grid !== "none" ? snapTokens(form) : [];
    if (Object.keys(changes).length > 0 && !(await sendAll([{ type: "set_board", ...changes }, ...moves])))
      return;
    onClose();
  };
  const thenClose = (run: () => unknown) => () => {
    run();
    void save();
  };
  const align = () => {
    chosenTool.value = "align";
  };
  const number = (name: "columns" | "rows" | "scale", label: string, limits: object) => (
    <label class="field grow">
      <span>{label}</span>
      <input
        type="number"
        required
        {...limits}
        value={Number.isNaN(form[name]) ? "" : form[name]}
        onInput={(event) => change({ [name]: event.currentTarget.valueAsNumber })}
      />
    </label>
  );
  const chooseUnit = (next: keyof typeof UNITS) =>
    change(form.scale === USUAL_SCALE[form.unit] ? { unit: next, scale: USUAL_SCALE[next] } : { unit: next });

  const footer = (
    <Button kind="primary" type="submit">
      Save
    </Button>
  );
  return (
    <Dialog title="Map and grid" onClose={onClose} onSubmit={save} footer={footer}>
      <div class="row wrap">
        <Button icon={ImagePlus} onClick={thenClose(pickMap)}>
          {map ? "Change map" : "Choose a map"}
        </Button>
        {map && (
          <>
            <Button icon={Grid2x2Check} onClick={thenClose(align)}>
              Align grid
            </Button>
            <Button icon={ImageOff} onClick={() => send({ type: "set_board", map: null })}>
              Remove map
            </Button>
          </>
        )}
      </div>
      <p class="hint">An image or a Universal VTT file. You can also drop one on the board.</p>
      <fieldset class="row wrap" aria-label="Grid">
        {(Object.keys(GRIDS) as (keyof typeof GRIDS)[]).map((each) => (
          <Button key={each} pressed={form.grid === each} onClick={() => change({ grid: each })}>
            {GRIDS[each]}
          </Button>
        ))}
      </fieldset>
      <div class="row">
        {number("scale", "One cell is", { min: 0.01, max: 10_000, step: "any" })}
        <label class="field grow">
          <span>Unit</span>
          <select
            value={form.unit}
            onChange={(event) => chooseUnit(event.currentTarget.value as keyof typeof UNITS)}
          >
            {Object.entries(UNITS).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </div>
      <div class="row">
        {number("columns", "Columns", { min: 1, max: MAX_CELLS })}
        {number("rows", "Rows", { min: 1, max: MAX_CELLS })}
      </div>
      {form.grid === "square" && (
        <Checkbox
          label="A diagonal step counts as one cell"
          checked={form.even_diagonals}
          onChange={(even_diagonals) => change({ even_diagonals })}
        />
      )}
      <Checkbox label="Attacks need reach" checked={form.reach} onChange={(reach) => change({ reach })} />
      <p class="hint">
        {form.reach
          ? "An attacker first closes in, as far as its speed allows. A shot needs a clear line and its range."
          : "Anyone can attack anyone, wherever they stand."}
      </p>
    </Dialog>
  );
}
