import { useEffect, useState } from "preact/hooks";
import {
  ask,
  type Data,
  featAgainst,
  head,
  hovered,
  type Odds,
  Rejected,
  targetsOf,
  wouldTarget,
} from "../session";

const DEBOUNCE_MS = 80;

export interface OddsState {
  /** The chosen feat or, if `aside`, the same against the foe under the pointer. */
  feat: Data;
  isPreview: boolean;
  /** Null for those who may not know both sheets. */
  odds: Odds | null;
  /** Why the rules would refuse the chosen feat. */
  problem: string;
  outdated: boolean;
}

export function useOdds(combatant: string, chosen: Data): OddsState {
  const pointed = hovered.value;
  const aside = pointed !== null && wouldTarget(pointed) && !targetsOf(chosen).includes(pointed);
  const feat = aside ? featAgainst(combatant, pointed) : chosen;
  const question = JSON.stringify([combatant, feat, head.value]);
  const [answer, setAnswer] = useState({ odds: null as Odds | null, problem: "", question: "" });
  useEffect(() => {
    const stale = new AbortController();
    const refresh = async () => {
      try {
        const odds = await ask({ type: "odds", combatant, feat }, { abort: stale.signal });
        if (!stale.signal.aborted) setAnswer({ odds, problem: "", question });
      } catch (error) {
        const problem = error instanceof Rejected && error.code === "invalid" ? error.message : "";
        if (!stale.signal.aborted) setAnswer({ odds: null, problem, question });
      }
    };
    const timer = setTimeout(refresh, DEBOUNCE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [question]);
  return {
    feat,
    isPreview: aside,
    odds: answer.odds,
    problem: answer.problem,
    outdated: answer.question !== question,
  };
}
