/** Where the areas lie that are being aimed or have been declared, as the server works them out. */
import { computed, effect, signal } from "@preact/signals";
import { snapToHalves } from "../../geometry/grid";
import type { Point } from "../../geometry/plane";
import {
  type AimedFeat,
  actors,
  aimedAtPoint,
  aiming,
  ask,
  board,
  combatants,
  currentFeat,
  type Data,
  featDraft,
  hasArea,
  head,
  isSeated,
  order,
  past,
  stableComputed,
} from "../../session";
import { mouseAt } from "./state";

const PAUSE_MS = 30;
const MOST_AREAS = 8;

/** The feat whose area the next press on the board aims. */
export const areaToAim = computed(() => {
  const [actor] = actors.value;
  const feat = actor && aiming.value ? currentFeat(actor) : undefined;
  return feat && hasArea(feat) ? feat : null;
});

export function aimArea(feat: Data, point: Point): Data {
  const { x, y } = snapToHalves(point, board.value);
  return aimedAtPoint(feat, [Math.round(x * 100) / 100, Math.round(y * 100) / 100]);
}

const wanted = stableComputed(() => {
  if (past.value || !isSeated.value) return [];
  const [actor] = actors.value;
  const aimed = areaToAim.value && mouseAt.value && aimArea(areaToAim.value, mouseAt.value);
  const inHand = aimed || featDraft.value;
  const done = new Set(order.value.flat().flatMap((turn) => (turn.acted ? turn.combatant : [])));
  const declared = Object.entries(combatants.value).flatMap(([combatant, { feat, out }]) =>
    feat && hasArea(feat) && !out && !done.has(combatant) && !(inHand && combatant === actor)
      ? { combatant, feat, inHand: false }
      : [],
  );
  const own = actor && inHand && hasArea(inHand) ? [{ combatant: actor, feat: inHand, inHand: true }] : [];
  return [...own, ...declared].slice(0, MOST_AREAS);
});

export const aimedAreas = signal<(AimedFeat & { inHand: boolean })[]>([]);

export function followAimedAreas(): () => void {
  return effect(() => {
    const questions = wanted.value;
    if (questions.length === 0 || !head.value) {
      if (aimedAreas.peek().length > 0) aimedAreas.value = [];
      return;
    }
    const stale = new AbortController();
    const answer = async ({ inHand, ...question }: (typeof questions)[number]) => ({
      ...(await ask({ type: "aim", ...question }, { abort: stale.signal })),
      inHand,
    });
    const timer = setTimeout(async () => {
      // A feat that the server refuses has no area to draw, and its form says why.
      const answers = await Promise.allSettled(questions.map(answer));
      if (!stale.signal.aborted)
        aimedAreas.value = answers.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  });
}
