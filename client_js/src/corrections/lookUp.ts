/** Finds past actions on the line that is on screen, and how things stood around them. */
import { TRAITS } from "../protocol/traits.gen";
import { type Action, type ActionPage, ask, type Data, Rejected } from "../session";
import { fetchMoment } from "../timeline/navigation";
import { branch } from "../timeline/state";
import { typeOf } from "./commands";

/** Newest first. A page from the server can be short or empty, where the log is chat or other branches. */
export async function* actionsBefore(seq: number | undefined): AsyncGenerator<Action> {
  for (let before: number | null | undefined = seq; before !== null; ) {
    const page: ActionPage = await ask({ type: "actions", before, tip: branch.peek()?.tip });
    yield* page.actions.toReversed();
    before = page.before;
  }
}

function setsFeatOf(command: Data, actor: string): boolean {
  if (command.type === "batch") return (command.commands as Data[]).some((part) => setsFeatOf(part, actor));
  return command.combatant === actor && (command.type === "declare" || command.type === "answer_request");
}

/** The entry after which another feat must be declared: before initiative, which can depend on it, unless it was changed later. */
async function timeToDeclare(seq: number, actor: string): Promise<number | undefined> {
  let rolled = false;
  for await (const action of actionsBefore(seq)) {
    if (rolled || setsFeatOf(action.command, actor)) return action.seq;
    rolled = action.command.type === "roll_initiative";
  }
  return undefined;
}

/** `actor` is whose card in the log was picked, where the action holds several. */
export async function lookUp(seq: number, actor: string | undefined) {
  const [{ actions }, before, after] = await Promise.all([
    ask({ type: "actions", before: seq + 1, tip: branch.peek()?.tip }),
    fetchMoment(seq, -1),
    fetchMoment(seq),
  ]);
  const action = actions.find((each) => each.seq === seq);
  if (!action) throw new Rejected("not_found", "That is no action on this line.");
  const blows = after.cards.filter((card) => card.kind === "feat" && card.actor === actor);
  const isRoll = TRAITS[typeOf(action.command)].correction === "roll";
  const declared =
    actor && blows.length > 0 && before.view.order.length > 0 && !before.view.next.by_turns && isRoll;
  const declareAfter = declared ? await timeToDeclare(seq, actor) : undefined;
  return { action, before, after, blows, declareAfter };
}
