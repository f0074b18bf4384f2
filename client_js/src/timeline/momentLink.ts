import {
  api,
  ask,
  type EarlierFight,
  encounter,
  isGm,
  knownTables,
  pageBase,
  reachableBases,
  replaceFragment,
  role,
  route,
  showError,
  tableLink,
  token,
  viewAs,
  visitEarlier,
  visiting,
} from "../session";
import { copyText, toast } from "../ui";
import { revisit, shownSeq } from "./navigation";

/** Everyone is a spectator at an earlier fight, but only a real spectator's own link may be passed on. */
const holdsASeat = () =>
  visiting.peek() !== null && knownTables().find((table) => table.token === token.peek())?.seat !== null;

export function copyMomentLink(): void {
  const params = { in: encounter.peek(), at: String(shownSeq()) };
  const watching = role.peek() === "spectator" && !viewAs.peek() && !holdsASeat();
  const link = isGm.peek()
    ? ask({ type: "links" }).then(({ spectator, bases }) =>
        tableLink(spectator, params, reachableBases(bases, pageBase())[0]?.url),
      )
    : tableLink(watching ? token.peek() : "", params);
  const opens =
    isGm.peek() || watching
      ? "Players open it from their own seats, and anyone else as a spectator."
      : "It opens for those who have been at this table.";
  copyText(link, `Link copied. ${opens}`).catch(showError);
}

async function visitIfEarlier(fight: string, seq: number): Promise<void> {
  const earlier = await api<EarlierFight[]>("api/table/earlier");
  if (earlier.some((each) => each.encounter === fight)) visitEarlier(fight, seq);
  else toast("That link points at a fight that is not this party's, or that has been deleted.");
}

export function followMomentLinks(): () => void {
  return route.subscribe((opened) => {
    // The route keeps its own, for when the link also makes the page join afresh.
    const params = new URLSearchParams(opened.params);
    const [seq, fight] = [Number(params.get("at")), params.get("in")];
    if (!Number.isSafeInteger(seq) || seq < 1 || params.get("earlier") !== visiting.peek()) return;
    params.delete("at");
    params.delete("in");
    replaceFragment("table", String(params));
    if (fight && fight !== encounter.peek()) visitIfEarlier(fight, seq).catch(showError);
    else void revisit(seq);
  });
}
