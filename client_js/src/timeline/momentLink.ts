import {
  ask,
  encounter,
  isGm,
  pageBase,
  reachableBases,
  role,
  route,
  showError,
  tableLink,
  token,
  viewAs,
} from "../session";
import { copyText, toast } from "../ui";
import { seek, shownSeq } from "./navigation";

export async function copyMomentLink(): Promise<void> {
  const params = { in: encounter.peek(), at: String(shownSeq()) };
  const links = isGm.peek() ? await ask({ type: "links" }).catch(showError) : undefined;
  if (links === null) return;
  const watching = role.peek() === "spectator" && !viewAs.peek();
  const spectator = links?.spectator ?? (watching ? token.peek() : "");
  const base = reachableBases(links?.bases ?? [], pageBase())[0]?.url;
  const opens = spectator
    ? "Players open it from their own seats, and anyone else as a spectator."
    : "It opens for those who have been at this table.";
  await copyText(tableLink(spectator, params, base), `Link copied. ${opens}`);
}

export function followMomentLinks(): () => void {
  return route.subscribe((opened) => {
    // The route keeps its own, for when the link also makes the page join afresh.
    const params = new URLSearchParams(opened.params);
    const [seq, fight] = [Number(params.get("at")), params.get("in")];
    if (!Number.isSafeInteger(seq) || seq < 1) return;
    params.delete("at");
    params.delete("in");
    history.replaceState(null, "", `#/table${params.size > 0 ? `?${params}` : ""}`);
    if (fight && fight !== encounter.peek()) toast("That link points at another fight than this one.");
    else void seek(seq);
  });
}
