/** The fields of a command that are places and shapes on the board. Each can be dragged, or typed. */
import { useRef } from "preact/hooks";
import { NumberField } from "../forms";
import { cellsTouching, type Rectangle } from "../geometry/fog";
import { freePlace, shiftAlongGrid } from "../geometry/grid";
import { boxBetween, pairOf, plus, pointOf } from "../geometry/plane";
import { outlineOf } from "../geometry/shapes";
import type { Drawing, View } from "../session";
import { Checkbox } from "../ui";
import { Rectangles, Sketch } from "./Sketch";

interface Props<T> {
  view: View;
  value: T;
  onChange(value: T): void;
}

interface PlaceProps extends Props<number[] | null> {
  combatant: string;
  /** The words for having no place, if that is allowed. */
  nowhere: string | undefined;
}

export function PlaceField({ view, combatant, nowhere, value, onChange }: PlaceProps) {
  const { at, size = 1 } = view.combatants[combatant] ?? {};
  const [from, { x, y }] = [at && pointOf(at), pointOf(value ?? [])];
  return (
    <>
      <Sketch
        view={view}
        showing={value ? [{ x, y }] : []}
        onDrag={(_, to) => onChange(pairOf(freePlace(to, size, [], view.board)))}
      >
        {value && from && (
          <line x1={from.x + size / 2} y1={from.y + size / 2} x2={x + size / 2} y2={y + size / 2} />
        )}
        {value && <circle class="goal" cx={x + size / 2} cy={y + size / 2} r={size * 0.48} />}
      </Sketch>
      {value && (
        <div class="form-grid">
          {["Cells from the left", "Cells from the top"].map((label, axis) => (
            <NumberField
              key={label}
              required
              fractions
              label={label}
              value={value[axis]}
              onChange={(cells) => onChange(value.with(axis, cells ?? 0))}
            />
          ))}
        </div>
      )}
      {nowhere && (
        <Checkbox
          label={nowhere}
          checked={!value}
          onChange={(none) => onChange(none ? null : (at ?? [0, 0]))}
        />
      )}
    </>
  );
}

export function CellsField({ view, value, onChange }: Props<Rectangle[]>) {
  const corners = value.flatMap(([x, y, width, height]) => [
    { x, y },
    { x: x + width, y: y + height },
  ]);
  return (
    <>
      <Sketch
        view={view}
        showing={corners}
        onDrag={(from, to) => {
          const cells = cellsTouching(boxBetween(from, to), view.board);
          if (cells.length > 0) onChange(cells);
        }}
      >
        <Rectangles look="goal" rectangles={value} />
      </Sketch>
      <p class="hint">Drag to mark other cells.</p>
    </>
  );
}

export function DrawingField({ view, value, onChange }: Props<Drawing>) {
  const points = value.points.map(pointOf);
  const gripped = useRef(points);
  return (
    <>
      <Sketch
        view={view}
        showing={points}
        onDrag={(from, to, isPress) => {
          if (isPress) gripped.current = points;
          const by = shiftAlongGrid(from, to, view.board);
          onChange({ ...value, points: gripped.current.map((point) => pairOf(plus(point, by))) });
        }}
      >
        <path class={value.shape === "line" ? "goal open" : "goal"} d={outlineOf(value.shape, points)} />
      </Sketch>
      <p class="hint">Drag to move it.</p>
    </>
  );
}
