import { ruleset } from "../session";
import { bars, percent } from "./chances";
import { describeFeat } from "./describe";
import type { OddsState } from "./useOdds";

export function Odds({ feat, isPreview: aside, odds, outdated }: OddsState) {
  const plot = bars(odds?.damage ?? []);
  if (!odds || (plot.length === 0 && odds.hit === 1)) return null;
  const tallest = Math.max(...plot.map((bar) => bar.chance));
  const unit = ruleset.value?.harm_unit;
  const told = plot.map((bar) => `${bar.label}: ${percent(bar.chance)}`).join(", ");
  return (
    <section class="odds" aria-label="Odds" aria-busy={outdated}>
      {aside && <span class="odds-aside clip">if: {describeFeat(feat)}</span>}
      <p>
        <b>{percent(odds.hit)}</b> {feat.type === "attack" ? "to hit" : "to succeed"}
      </p>
      {plot.length > 0 && (
        <>
          <p>
            <b>{percent(odds.out)}</b> to take out
          </p>
          <div class="odds-plot" role="img" aria-label={`Chance of each amount of ${unit}. ${told}`}>
            <div class="odds-bars">
              {plot.map((bar) => (
                <i
                  key={bar.label}
                  title={`${bar.label} ${unit}: ${percent(bar.chance)}`}
                  style={{ height: `${(100 * bar.chance) / tallest}%` }}
                />
              ))}
            </div>
            <div class="odds-axis">
              <span>{plot[0]?.first}</span>
              <span class="clip">{unit}</span>
              <span>{plot.at(-1)?.last}</span>
            </div>
          </div>
        </>
      )}
    </section>
  );
}
