import { type Chances, past, sideColour } from "../session";
import { fractionAt } from "../timeline/line";
import { roundRanges, timeline } from "../timeline/state";

const percent = (share = 0) => `${Math.round(share * 100)}%`;

/** It lies over the timeline, and has the same scale. */
export function ChanceGraph({ chances: { sides, points, fights } }: { chances: Chances }) {
  const now = points.findLast((each) => each.seq <= (past.value?.seq ?? Infinity)) ?? points[0];
  const across = (seq: number) => 100 * fractionAt(timeline.value.spans, roundRanges.value, seq);
  const pathOf = (side: number) =>
    points
      .map(({ seq, fight, wins }, index) => {
        const pen = fight === points[index - 1]?.fight ? "L" : "M";
        return `${pen}${across(seq)} ${1 - (wins[side] ?? 0)}`;
      })
      .join("");
  return (
    <figure class="chances">
      <figcaption title={`From at least ${fights} forecast fights at each point, on default feats`}>
        <span class="eyebrow">Chance to win</span>
        {sides.map((side, index) => (
          <span key={side} style={{ color: sideColour(side) }}>
            <bdi>{side}</bdi> <b>{percent(now?.wins[index])}</b>
          </span>
        ))}
      </figcaption>
      <svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">
        <path class="even" d="M0 0.5H100" />
        {sides.map((side, index) => (
          <path key={side} d={pathOf(index)} stroke={sideColour(side)} />
        ))}
      </svg>
    </figure>
  );
}
