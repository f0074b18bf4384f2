/** The board as it was, in small, to click and drag on. */
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { rectanglesOf } from "../geometry/fog";
import { around, type Box, grown, type Point, pointOf, union } from "../geometry/plane";
import { initials, sideColour, type View } from "../session";

const MARGIN_CELLS = 4;

interface Props {
  view: View;
  /** Besides the tokens, these are in sight when it opens. */
  showing: Point[];
  /** Is called on a press, and again as the pointer moves. `isPress` is true the first time. */
  onDrag(from: Point, to: Point, isPress: boolean): void;
  children: ComponentChildren;
}

function areaOf({ board }: View, points: Point[]): Box {
  if (points.length === 0) return { x: 0, y: 0, width: board.columns, height: board.rows };
  return grown(points.map((point) => around(point, 0.5)).reduce(union), MARGIN_CELLS);
}

export function Sketch({ view, showing, onDrag, children }: Props) {
  const { grid, columns, rows, fog } = view.board;
  const tokens = Object.entries(view.combatants).flatMap(([id, { at, ...each }]) =>
    at ? { ...each, id, ...pointOf(at) } : [],
  );
  // The ground must not shift under the pointer as the value changes.
  const [area] = useState(() => areaOf(view, [...tokens, ...showing]));
  const grip = useRef<Point | null>(null);
  const follow = (event: PointerEvent) => {
    const sketch = event.currentTarget as SVGSVGElement;
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(sketch.getScreenCTM()?.inverse());
    const isPress = event.type === "pointerdown";
    if (isPress) {
      sketch.setPointerCapture(event.pointerId);
      grip.current = at;
    }
    if (grip.current) onDrag(grip.current, at, isPress);
  };
  return (
    <svg
      class="sketch"
      viewBox={`${area.x} ${area.y} ${area.width} ${area.height}`}
      aria-hidden="true"
      onPointerDown={follow}
      onPointerMove={follow}
      onLostPointerCapture={() => {
        grip.current = null;
      }}
    >
      <pattern id="sketch-cell" width="1" height="1" patternUnits="userSpaceOnUse">
        <path d="M0 1V0H1" />
      </pattern>
      <rect
        class="ground"
        width={columns}
        height={rows}
        fill={grid === "square" ? "url(#sketch-cell)" : "none"}
      />
      <Rectangles look="fog" rectangles={rectanglesOf(fog)} />
      {tokens.map((each) => (
        <g key={each.id} transform={`translate(${each.x + each.size / 2} ${each.y + each.size / 2})`}>
          <circle r={each.size * 0.44} fill={sideColour(each.side)} opacity={each.out ? 0.4 : 1} />
          <text>{initials(each.name)}</text>
        </g>
      ))}
      {children}
    </svg>
  );
}

export function Rectangles({ look, rectangles }: { look: string; rectangles: number[][] }) {
  const outlines = rectangles.map(([x, y, width = 0, height]) => `M${x} ${y}h${width}v${height}h${-width}z`);
  return <path class={look} d={outlines.join("")} />;
}
