import { useComputed, useSignal } from "@preact/signals";
import { Dices, Flag, Skull } from "lucide-preact";
import { h } from "preact";
import { type Mark, past, standIn } from "../session";
import { type Counted, fractionAt, indexOf, seqAtFraction } from "../timeline/line";
import { caption, scrubTo } from "../timeline/navigation";
import { leaveSharedReplay } from "../timeline/sharedReplay";
import { branch, lineEnd, roundRanges, shownRoundName, timeline } from "../timeline/state";

/** More than these would be drawn on top of each other. */
const MOST_ROUNDS = 14;
const MOST_MARKS = 60;
const SNAP_PX = 7;

const percent = (fraction: number) => `${fraction * 100}%`;

const ICONS = { fall: Skull, end: Flag, roll: Dices };

interface Highlight {
  seq: number;
  kind: keyof typeof ICONS;
  text: string;
}

/** Where several lie in one place, the last gives the icon. */
function marksOnStrip(highlights: Highlight[]) {
  const { spans, marks } = timeline.value;
  const places = new Map<number, Highlight & { fraction: number }>();
  const turningPoints = marks.filter((each): each is Mark & Highlight => each.kind in ICONS);
  for (const mark of [...highlights, ...turningPoints]) {
    const fraction = fractionAt(spans, roundRanges.value, mark.seq);
    const place = Math.round(fraction * MOST_MARKS);
    const earlier = places.get(place);
    places.set(place, { ...mark, fraction, text: earlier ? `${earlier.text}\n${mark.text}` : mark.text });
  }
  return [...places.values()];
}

/** With several fights on one board, each is a chapter. */
function Chapters() {
  const all = roundRanges.value;
  const fights = [...new Set(all.flatMap(({ fight, round }) => (round > 0 ? fight : [])))];
  return (fights.length > 1 ? fights : []).map((fight) => {
    const isOfIt = (each: Counted) => each.fight === fight && each.round > 0;
    const [from, to] = [all.findIndex(isOfIt) / all.length, (all.findLastIndex(isOfIt) + 1) / all.length];
    return (
      <span key={fight} class="track-chapter clip" style={{ left: percent(from), width: percent(to - from) }}>
        Fight {fight}
      </span>
    );
  });
}

function Scale({ highlights }: { highlights: Highlight[] }) {
  const all = roundRanges.value;
  const every = Math.ceil(all.length / MOST_ROUNDS);
  return (
    <div class="track-scale" data-crowded={all.length > 6} aria-hidden="true">
      {all.map(
        ({ round, seq, name }, index) =>
          index % every === 0 && (
            <span key={seq} class="track-round" style={{ left: percent(index / all.length) }}>
              <span>{round > 0 ? "Round " : name}</span>
              {round || ""}
            </span>
          ),
      )}
      <Chapters />
      {marksOnStrip(highlights).map(({ seq, kind, text, fraction }) => (
        <span key={seq} class={`track-mark ${kind}`} title={text} style={{ left: percent(fraction) }}>
          {h(ICONS[kind], { size: 12 })}
        </span>
      ))}
    </div>
  );
}

/** The slider. Its keys are the table's own shortcuts, which work wherever the focus is. */
export function Track({ highlights = [] }: { highlights?: Highlight[] }) {
  const held = useSignal<number | null>(null);
  const empty = useComputed(() => roundRanges.value.length === 0).value;
  const { spans } = timeline.value;
  const seq = past.value?.seq ?? lineEnd.value;
  const fraction = held.value ?? (past.value ? fractionAt(spans, roundRanges.value, seq) : 1);

  const scrub = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const at = Math.max(0, Math.min(1, (event.clientX - left) / width));
    const near = marksOnStrip(highlights).find((mark) => Math.abs(mark.fraction - at) * width < SNAP_PX);
    held.value = at;
    void scrubTo(() => near?.seq ?? seqAtFraction(timeline.peek().spans, roundRanges.peek(), at));
  };
  const grab = (event: PointerEvent) => {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    leaveSharedReplay();
    scrub(event);
  };

  if (empty) return <p class="track-empty hint">The timeline starts with the fight.</p>;
  return (
    <div
      class={branch.value ? "track aside" : "track"}
      role="slider"
      tabIndex={0}
      aria-label="Timeline"
      aria-valuemin={0}
      aria-valuemax={indexOf(spans, lineEnd.value)}
      aria-valuenow={indexOf(spans, seq)}
      aria-valuetext={
        past.value ? `${shownRoundName.value}: ${caption.value}` : standIn.value ? "The end" : "Live"
      }
      onPointerDown={grab}
      onPointerMove={(event) => held.value !== null && scrub(event)}
      onLostPointerCapture={() => {
        held.value = null;
      }}
    >
      <div class="track-rail">
        <i style={{ width: percent(fraction) }} />
      </div>
      <Scale highlights={highlights} />
      <i class="track-thumb" style={{ left: percent(fraction) }} />
    </div>
  );
}
