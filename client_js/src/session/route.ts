/** The page's address. Keys and tokens are moved out of it at once, so that a shared screen shows none. */
import { signal } from "@preact/signals";
import { load, readText, save, writeText } from "./storage";

export interface Route {
  /** The first part of the fragment, such as "table"; empty for the start page. */
  page: string;
  /** What follows `?` in the fragment. */
  params: URLSearchParams;
  token: string;
  /** The seat whose own link has stopped working, when `token` is the invitation that is tried in its place. */
  lostSeat?: KnownTable | undefined;
}

export interface KnownTable {
  token: string;
  name: string;
  who: string;
  encounter?: string;
  /** The encounters that this link has led to before, so that links to their moments open from it too. */
  earlier?: string[];
  seat?: string | null;
  /** The invitation from which this seat came. */
  invitation?: string | undefined;
}

/** A tab keeps its own token, so that one browser can hold several roles. */
const tabToken = (): string => readText("token", "sessionStorage") ?? history.state?.token ?? "";

export function keepToken(token: string): void {
  // Where storage is blocked, the history's entry is all that outlasts a reload.
  if (!writeText("token", token, "sessionStorage")) history.replaceState({ token }, "");
}

/** Changes the fragment without a new entry in the history. */
export function replaceFragment(page: string, query: string): void {
  history.replaceState(history.state, "", `#/${page}${query && `?${query}`}`);
}

export const knownTables = () => load<KnownTable[]>("tables", []);

export function forgetTable(token: string): void {
  save(
    "tables",
    knownTables().filter((table) => table.token !== token),
  );
}

export function rememberTable(table: KnownTable): void {
  const known = knownTables();
  const before = known.find((each) => each.token === table.token);
  const invitation = table.invitation ?? before?.invitation;
  const hasMoved = before?.encounter && before.encounter !== table.encounter;
  const earlier = [...(before?.earlier ?? []), ...(hasMoved ? [before.encounter] : [])];
  const others = known.filter((each) => each.token !== table.token);
  save("tables", [{ ...table, invitation, earlier }, ...others].slice(0, 20));
}

export const hostKey = signal(load("host", ""));

export function setHostKey(key: string): void {
  save("host", key);
  hostKey.value = key;
}

/** A link to a table, on this page's address unless another `base` is given. */
export function tableLink(token: string, params: Record<string, string> = {}, base = pageBase()): string {
  const query = String(new URLSearchParams(params));
  return `${base.replace(/\/$/, "")}/#/table/${token}${query && `?${query}`}`;
}

export function pageBase(): string {
  return new URL(".", location.href).href;
}

/** A link to a moment names its encounter, so that those who have a seat there open it from that seat. */
function knownTokenFor(encounter: string | null): string | undefined {
  const there = knownTables().filter((table) =>
    [table.encounter, ...(table.earlier ?? [])].includes(encounter ?? ""),
  );
  return (there.find((table) => table.token === tabToken()) ?? there[0])?.token;
}

function read(): Route {
  const [path = "", query = ""] = location.hash.replace(/^#\/?/, "").split("?");
  let [page = "", secret = ""] = path.split("/");
  if (page === "host") {
    if (secret) setHostKey(decodeURIComponent(secret));
    page = "";
  } else if (page === "table") {
    const token = knownTokenFor(new URLSearchParams(query).get("in")) ?? secret;
    if (token) keepToken(token);
  }
  if (secret) replaceFragment(page, query);
  return { page, params: new URLSearchParams(query), token: tabToken() };
}

export const route = signal(read());
addEventListener("hashchange", () => {
  route.value = read();
});

export function goToTable(token: string): void {
  history.pushState(null, "", "#/table");
  switchToken(token);
}

/** Opens one of the party's earlier fights, at its end or at the entry `at`. */
export function visitEarlier(earlier: string, at?: number): void {
  const query = new URLSearchParams({ earlier, ...(at && { at: String(at) }) });
  location.hash = `#/table?${query}`;
}

/** Stays on the table's page, under another link. */
export function switchToken(token: string, lostSeat?: KnownTable): void {
  keepToken(token);
  route.value = { ...read(), lostSeat };
}
