/** The page's address. Keys and tokens are moved out of it at once, so that a shared screen shows none. */
import { signal } from "@preact/signals";

export interface Route {
  /** The first part of the fragment, such as "table"; empty for the start page. */
  page: string;
  /** What follows `?` in the fragment. */
  params: URLSearchParams;
  token: string;
}

export interface KnownTable {
  token: string;
  name: string;
  who: string;
  encounter?: string;
  /** The invitation from which this seat came. */
  invitation?: string | undefined;
}

// Two servers under different sub-paths share one origin, and so one storage.
const scoped = (key: string) => `fraylog:${location.pathname}:${key}`;

export function loadSetting<T>(key: string, otherwise: T): T {
  const stored = localStorage.getItem(scoped(key));
  return stored === null ? otherwise : JSON.parse(stored);
}

export function saveSetting(key: string, value: unknown): void {
  localStorage.setItem(scoped(key), JSON.stringify(value));
}

/** A tab keeps its own token, so that one browser can hold several roles. */
export function keepToken(token: string): void {
  sessionStorage.setItem(scoped("token"), token);
}

export const knownTables = () => loadSetting<KnownTable[]>("tables", []);

export function forgetTable(token: string): void {
  saveSetting(
    "tables",
    knownTables().filter((table) => table.token !== token),
  );
}

export function rememberTable(table: KnownTable): void {
  const known = knownTables();
  const invitation = table.invitation ?? known.find((each) => each.token === table.token)?.invitation;
  const others = known.filter((each) => each.token !== table.token);
  saveSetting("tables", [{ ...table, invitation }, ...others].slice(0, 20));
}

export const hostKey = signal(loadSetting("host", ""));

export function setHostKey(key: string): void {
  saveSetting("host", key);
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
  const there = knownTables().filter((table) => table.encounter === encounter);
  return (there.find((table) => table.token === sessionStorage.getItem(scoped("token"))) ?? there[0])?.token;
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
  if (secret) history.replaceState(null, "", `#/${page}${query && `?${query}`}`);
  return { page, params: new URLSearchParams(query), token: sessionStorage.getItem(scoped("token")) ?? "" };
}

export const route = signal(read());
addEventListener("hashchange", () => {
  route.value = read();
});

export function goToTable(token: string): void {
  keepToken(token);
  history.pushState(null, "", "#/table");
  route.value = read();
}
