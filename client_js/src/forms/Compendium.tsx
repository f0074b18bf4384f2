/** A ruleset's creatures or spells, which are fetched when someone first looks, and searched here. */
import { Check, Plus } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, type CompendiumSummary, type Data, type Ruleset } from "../session";
import { Button, matchesSearch, useAnswer } from "../ui";
import "./compendium.css";

const MOST_SHOWN = 60;

export interface Listing {
  name: string;
  value: Data;
  rank: string;
  order: number;
  summary: string;
  rolled: Record<string, string>;
}

interface Compendium {
  credit: string;
  rank_title: string;
  listings: Listing[];
}

const fetched = new Map<string, Compendium>();

async function load(rules: Ruleset, id: string, signal: AbortSignal): Promise<Compendium> {
  const path = `api/rulesets/${encodeURIComponent(rules.id)}/compendiums/${encodeURIComponent(id)}`;
  const found = fetched.get(path) ?? (await api<Compendium>(path, { signal }));
  fetched.set(path, found);
  return found;
}

/** The name that was typed comes first, then names that start with it or hold it, then the other figures. */
function bestFirst(listings: Listing[], sought: string): Listing[] {
  const typed = sought.trim().toLowerCase();
  const fit = ({ name }: Listing) =>
    [
      name.toLowerCase() === typed,
      name.toLowerCase().startsWith(typed),
      matchesSearch(name, typed),
      true,
    ].indexOf(true);
  const found = listings.filter(({ name, summary }) => matchesSearch(`${name} ${summary}`, typed));
  // People type "goblins" as well.
  if (found.length === 0 && /\w{3}s$/.test(typed)) return bestFirst(listings, typed.slice(0, -1));
  return found.sort((a, b) => fit(a) - fit(b));
}

interface SearchProps {
  rules: Ruleset;
  of: CompendiumSummary;
  /** The contents of a row. `isBest` marks the best fit for what was typed, and `searchAgain` readies the field for another name. */
  row(listing: Listing, isBest: boolean, searchAgain: () => void): ComponentChildren;
  /** Enter was pressed in the search field. */
  onEnter(best: Listing): void;
  onSearch?(): void;
  /** Goes under the search field. */
  children?: ComponentChildren;
}

export function CompendiumSearch({ rules, of, row, onEnter, onSearch, children }: SearchProps) {
  const [sought, setSought] = useState("");
  const [rank, setRank] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const { answer, problem } = useAnswer((signal) => load(rules, of.id, signal), [rules, of.id]);
  const listings = answer?.listings ?? [];
  const ranks = new Set(listings.toSorted((a, b) => a.order - b.order).map((each) => each.rank));
  const found = bestFirst(
    listings.filter((each) => !rank || each.rank === rank),
    sought,
  );
  const best = sought.trim() ? found[0] : undefined;
  // Someone who types quickly presses Enter before the list has come.
  const [awaitsList, setAwaitsList] = useState(false);
  useLayoutEffect(() => {
    if (!awaitsList || !answer) return;
    setAwaitsList(false);
    if (best) onEnter(best);
  });
  return (
    <div class="stack compendium">
      <div class="row">
        <input
          ref={field}
          autofocus
          type="search"
          class="grow"
          aria-label={`Search the ${of.title.toLowerCase()}`}
          placeholder="Search by name"
          autocomplete="off"
          value={sought}
          onInput={(event) => {
            setSought(event.currentTarget.value);
            setAwaitsList(false);
            onSearch?.();
          }}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.isComposing) return;
            event.preventDefault();
            if (best) onEnter(best);
            setAwaitsList(!answer);
            event.currentTarget.select();
          }}
        />
        {answer?.rank_title && (
          <select
            aria-label={answer.rank_title}
            value={rank}
            onChange={(event) => setRank(event.currentTarget.value)}
          >
            <option value="">Any {answer.rank_title.toLowerCase()}</option>
            {[...ranks].filter(Boolean).map((each) => (
              <option key={each} value={each}>
                {answer.rank_title} {each}
              </option>
            ))}
          </select>
        )}
      </div>
      {children}
      {problem}
      <ul class="bare listings" aria-label={of.title}>
        {found.slice(0, MOST_SHOWN).map((each) => (
          <li key={each.name}>{row(each, each === best, () => field.current?.select())}</li>
        ))}
        {found.length === 0 && !problem && (
          <li class="empty">{answer ? "Nothing fits that search." : "Loading…"}</li>
        )}
        {found.length > MOST_SHOWN && (
          <li class="hint">Search to find the other {found.length - MOST_SHOWN}.</li>
        )}
      </ul>
      <small class="hint credit">{answer?.credit}</small>
    </div>
  );
}

export function ListingLine({ name, rank, summary }: Listing) {
  return (
    <span class="listing-line grow">
      <b>{name}</b> {rank && <span class="chip">{rank}</span>} <span class="hint">{summary}</span>
    </span>
  );
}

interface ItemsProps {
  rules: Ruleset;
  of: CompendiumSummary;
  sheet: Data;
  /** Gives the one field of the sheet that has changed. */
  onChange(changes: Data): void;
}

/** Puts a compendium's items on a sheet's list, and takes them off again. */
export function CompendiumItems({ rules, of, sheet, onChange }: ItemsProps) {
  const items = (sheet[of.field] ?? []) as Data[];
  const has = ({ name }: Listing) => items.some((each) => each.name === name);
  const toggle = (listing: Listing) =>
    onChange({
      [of.field]: has(listing)
        ? items.filter((each) => each.name !== listing.name)
        : [...items, { name: listing.name, ...listing.value }],
    });
  const row = (listing: Listing) => (
    <div class="row">
      <ListingLine {...listing} />
      <Button
        small
        icon={has(listing) ? Check : Plus}
        label={listing.name}
        pressed={has(listing)}
        onClick={() => toggle(listing)}
      >
        {has(listing) ? "Added" : "Add"}
      </Button>
    </div>
  );
  return <CompendiumSearch rules={rules} of={of} row={row} onEnter={(best) => has(best) || toggle(best)} />;
}
