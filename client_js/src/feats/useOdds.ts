import { useEffect, useState } from "preact/hooks";
import {
  ask,
  clickedAt,
  connectionState,
  type Data,
  type Declaration,
  head,
  hovered,
  type Odds,
  Rejected,
  targetField,
  targetsOf,
  wouldTarget,
} from "../session";

const DEBOUNCE_MS = 80;

export interface OddsState {
  /** The chosen feat or, if `isPreview`, what a click on the foe under the pointer would declare. */
  feat: Data;
  isPreview: boolean;
  /** Null for those who may not know both sheets. */
  odds: Odds | null;
  /** Why the rules would refuse the chosen feat. */
  problem: string;
  outdated: boolean;
}

/** The odds of a declaration, or of nothing. The last answer stays up until the next has come. */
function useOddsOf(wanted: Declaration | null) {
  const question = JSON.stringify([wanted, head.value]);
  const [answer, setAnswer] = useState<{
    feat: Data;
    odds: Odds | null;
    problem: string;
    question: string;
  } | null>(null);
  useEffect(() => {
    if (!wanted) return setAnswer(null);
    const { combatant, aim } = wanted;
    const stale = new AbortController();
    const options = { abort: stale.signal };
    const refresh = async () => {
      const found = { feat: wanted.feat, odds: null as Odds | null, problem: "", question };
      try {
        if (aim) found.feat = (await ask({ type: "aim", combatant, ...aim }, options)).feat;
        found.odds = await ask({ type: "odds", combatant, feat: found.feat }, options);
      } catch (error) {
        if (error instanceof Rejected && error.code === "invalid") found.problem = error.message;
      }
      if (!stale.signal.aborted) setAnswer(found);
    };
    const timer = setTimeout(refresh, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [question]);
  const outdated = answer?.question !== question;
  // Offline, no next answer is coming, and the last may be about another feat.
  return answer && !(outdated && connectionState.value !== "online") ? { ...answer, outdated } : null;
}

export function useOdds(combatant: string, feat: Data): OddsState {
  const pointed = hovered.value;
  const isOther = pointed !== null && wouldTarget(pointed) && !targetsOf(feat).includes(pointed);
  // Until the server has picked a target, it would only answer that one is missing.
  const isUnaimed = targetField(feat.type) === "target" && !feat.target;
  const chosen = useOddsOf(isUnaimed ? null : { combatant, feat });
  const preview = useOddsOf(isOther ? clickedAt(combatant, pointed) : null);
  const shown = preview ?? chosen ?? { feat, odds: null, outdated: true };
  return { ...shown, isPreview: preview !== null, problem: chosen?.problem ?? "" };
}
