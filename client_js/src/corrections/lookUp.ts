/** Finds past actions on the line that is on screen, and how things stood around them. */
import { type Action, type ActionPage, ask, Rejected } from "../session";
import { fetchMoment } from "../timeline/navigation";
import { branch } from "../timeline/state";

/** Newest first. A page from the server can be short or empty, where the log is chat or other branches. */
export async function* actionsBefore(seq: number | undefined): AsyncGenerator<Action> {
  for (let before: number | null | undefined = seq; before !== null; ) {
    const page: ActionPage = await ask({ type: "actions", before, tip: branch.peek()?.tip });
    yield* page.actions.toReversed();
    before = page.before;
  }
}

/** `actor` is whose card in the log was picked, where the action holds several. */
export async function lookUp(seq: number, actor: string | undefined) {
  const [{ actions, round_commands: roundCommands }, before, after] = await Promise.all([
    ask({ type: "actions", before: seq + 1, tip: branch.peek()?.tip }),
    fetchMoment(seq, -1),
    fetchMoment(seq),
  ]);
  const action = actions.find((each) => each.seq === seq);
  if (!action) throw new Rejected("not_found", "That is no action on this line.");
  const blows = after.cards.filter((card) => card.kind === "feat" && card.actor === actor);
  const hasFeat = actor !== undefined && blows.length > 0 && action.feats_of.includes(actor);
  return { action, before, after, blows, hasFeat, roundCommands };
}
