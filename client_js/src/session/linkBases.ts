import type { LinkBase } from "../protocol/types.gen";

const WIDEST_FIRST = ["internet", "network", "machine"];

function reachOf(host: string): LinkBase["reach"] {
  if (/(^|\.)localhost$|^127\.[\d.]+$|^\[::1]$|^0\.0\.0\.0$/.test(host)) return "machine";
  const isPrivate =
    /^(10|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.[\d.]+$/;
  return isPrivate.test(host) || /^[^.]+$|\.(local|lan|home\.arpa)$/.test(host) ? "network" : "internet";
}

/** The server's addresses and, as behind a proxy that it has not been told of, this page's. Best first. */
export function reachableBases(bases: LinkBase[], page: string): LinkBase[] {
  const own = bases.find((each) => each.url === page) ?? {
    url: page,
    reach: reachOf(new URL(page).hostname),
  };
  const all = [own, ...bases.filter((each) => each !== own)].sort(
    (a, b) => WIDEST_FIRST.indexOf(a.reach) - WIDEST_FIRST.indexOf(b.reach),
  );
  return all.filter((each, index) => index === 0 || each.reach !== "machine");
}
