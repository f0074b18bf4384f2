import {
  ask,
  encounter,
  isGm,
  pageBase,
  reachableBases,
  replaceFragment,
  role,
  route,
  showError,
  tableLink,
  token,
  viewAs,
} from "../session";
import { copyText, toast } from "../ui";
import { revisit, shownSeq } from "./navigation";

export function copyMomentLink(): void {
  const params = { in: encounter.peek(), at: String(shownSeq()) };
  const watching = role.peek() === "spectator" && !viewAs.peek();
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

export function followMomentLinks(): () => void {
  return route.subscribe((opened) => {
    // The route keeps its own, for when the link also makes the page join afresh.
    const params = new URLSearchParams(opened.params);
    const [seq, fight] = [Number(params.get("at")), params.get("in")];
    if (!Number.isSafeInteger(seq) || seq < 1) return;
    params.delete("at");
    params.delete("in");
    replaceFragment("table", String(params));
    if (fight && fight !== encounter.peek()) toast("That link points at another fight than this one.");
    else void revisit(seq);
  });
}
