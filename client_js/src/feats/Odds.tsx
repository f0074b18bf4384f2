import { useEffect, useState } from "preact/hooks";
import {
  ask,
  type Data,
  type Odds as Figures,
  featAgainst,
  head,
  hovered,
  ruleset,
  targetsOf,
  wouldTarget,
} from "../session";
import { bars, percent } from "./chances";
import { describeFeat } from "./describe";

const SETTLE_MS = 80;

/** The exact chances of the chosen feat, or against the foe under the pointer, for those who may know both sheets. */
export function Odds({ combatant, chosen }: { combatant: string; chosen: Data }) {
  const pointed = hovered.value;
  const aside = pointed && wouldTarget(pointed) && !targetsOf(chosen).includes(pointed);
  const feat = aside ? featAgainst(combatant, pointed) : chosen;
  const [{ odds, answered }, setAnswer] = useState({ odds: null as Figures | null, answered: "" });
  const question = JSON.stringify([combatant, feat, head.value]);
  useEffect(() => {
    const stale = new AbortController();
    // A feat that is only half filled in has no odds yet; declaring it says what is wrong.
    const refresh = async () => {
      const answer = await ask({ type: "odds", combatant, feat }, { abort: stale.signal }).catch(() => null);
      if (!stale.signal.aborted) setAnswer({ odds: answer, answered: question });
    };
    const timer = setTimeout(refresh, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [question]);

  const plot = bars(odds?.damage ?? []);
  if (!odds || (plot.length === 0 && odds.hit === 1)) return null;
  const tallest = Math.max(...plot.map((bar) => bar.chance));
  const unit = ruleset.value?.harm_unit;
  const told = plot.map((bar) => `${bar.label}: ${percent(bar.chance)}`).join(", ");
  return (
    <section class="odds" aria-label="Odds" aria-busy={answered !== question}>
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
