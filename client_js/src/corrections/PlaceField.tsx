import { NumberField } from "../forms";
import { freePlace } from "../geometry/grid";
import { initials, sideColour, type View } from "../session";

const MARGIN_CELLS = 4;

interface Props {
  view: View;
  combatant: string;
  value: number[] | null;
  onChange(to: number[]): void;
}

/** Where a token went: a sketch of the board as it was, to click on, and the same in numbers. */
export function PlaceField({ view, combatant, value, onChange }: Props) {
  const { columns, rows } = view.board;
  const tokens = Object.entries(view.combatants).flatMap(([id, { at, ...each }]) =>
    at ? { ...each, id, x: at[0] ?? 0, y: at[1] ?? 0 } : [],
  );
  const range = (places: number[], most: number) =>
    places.length > 0
      ? [
          Math.max(0, Math.floor(Math.min(...places)) - MARGIN_CELLS),
          Math.min(most, Math.ceil(Math.max(...places)) + MARGIN_CELLS + 1),
        ]
      : [0, most];
  const [left = 0, right = 1] = range(
    tokens.map((each) => each.x),
    columns,
  );
  const [top = 0, bottom = 1] = range(
    tokens.map((each) => each.y),
    rows,
  );
  const [x = 0, y = 0] = value ?? [];
  const size = view.combatants[combatant]?.size ?? 1;
  const from = tokens.find((each) => each.id === combatant);
  const place = (event: PointerEvent) => {
    const toBoard = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    const at = freePlace(point, size, [], view.board);
    onChange([at.x, at.y]);
  };
  const area = { x: left, y: top, width: Math.max(1, right - left), height: Math.max(1, bottom - top) };
  return (
    <>
      <svg class="sketch" viewBox={Object.values(area).join(" ")} aria-hidden="true" onPointerDown={place}>
        <pattern id="sketch-cell" width="1" height="1" patternUnits="userSpaceOnUse">
          <path d="M0 1V0H1" />
        </pattern>
        {view.board.grid === "square" && <rect {...area} fill="url(#sketch-cell)" />}
        {from && <line x1={from.x + size / 2} y1={from.y + size / 2} x2={x + size / 2} y2={y + size / 2} />}
        {tokens.map((each) => (
          <g key={each.id} transform={`translate(${each.x + each.size / 2} ${each.y + each.size / 2})`}>
            <circle r={each.size * 0.44} fill={sideColour(each.side)} opacity={each.out ? 0.4 : 1} />
            <text>{initials(each.name)}</text>
          </g>
        ))}
        <circle class="goal" cx={x + size / 2} cy={y + size / 2} r={size * 0.48} />
      </svg>
      <div class="form-grid">
        <NumberField
          required
          fractions
          label="Cells from the left"
          value={x}
          onChange={(to) => onChange([to ?? 0, y])}
        />
        <NumberField
          required
          fractions
          label="Cells from the top"
          value={y}
          onChange={(to) => onChange([x, to ?? 0])}
        />
      </div>
    </>
  );
}
