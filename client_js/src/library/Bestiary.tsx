/** Adds a ruleset's published creatures. They go through the roster reader, which numbers them and rolls for each. */
import { useState } from "preact/hooks";
import { arrivals, usualSide } from "../combatants/placing";
import { SheetItems, SheetSummary, SheetTexts } from "../forms";
import { CompendiumSearch, type Listing, ListingLine } from "../forms/Compendium";
import { titleOf } from "../forms/schema";
import {
  type CompendiumSummary,
  type Data,
  type Ruleset,
  resolveRef,
  rollsCreatures,
  ruleset,
  showError,
} from "../session";
import { Button, Checkbox, Dialog, TextField } from "../ui";
import { addRecruits, readRoster } from "./recruits";

const COUNTS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12];

// One at a time, so that quick clicks each find free names and free cells.
let adding: Promise<unknown> = Promise.resolve();

function rolledTitle({ rolled }: Listing, rules: Ruleset): string {
  const fields = resolveRef(rules.sheet, rules).properties ?? {};
  return Object.keys(rolled)
    .map((key) => (fields[key]?.title ?? titleOf(key)).toLowerCase())
    .join(" and ");
}

export function Bestiary({ of, onClose }: { of: CompendiumSummary; onClose(): void }) {
  const [opened, setOpened] = useState<string | null>(null);
  const [side, setSide] = useState(usualSide(false));
  const [hidden, setHidden] = useState(false);
  const [added, setAdded] = useState<[string, number][]>([]);
  const [pending, setPending] = useState<string[]>([]);
  const rules = ruleset.value;
  if (!rules) return null;

  const add = ({ name, value, rolled }: Listing, count: number) => {
    const sheet = { ...(value.sheet as Data), ...(rollsCreatures.value ? rolled : {}) };
    const row = { ...value, name, sheet, count, hidden, side: side.trim() || usualSide(false) };
    setPending((earlier) => [...earlier, `${count} × ${name}`]);
    adding = adding
      .then(async () => {
        const { combatants } = await readRoster(JSON.stringify([row]));
        const waiting = arrivals.peek();
        // The reader hides whoever has no place on a covered board. Here they are hidden only until they get one.
        await addRecruits(
          combatants.map((each) => ({ ...each, hidden })),
          true,
        );
        arrivals.value = [...waiting, ...arrivals.peek()];
        setAdded((earlier) => [...earlier, [name, count]]);
      })
      .catch(showError)
      .then(() => setPending((earlier) => earlier.slice(1)));
  };
  const row = (listing: Listing, isBest: boolean, searchAgain: () => void) => {
    const isOpen = opened === null ? isBest : opened === listing.name;
    const sheet = (listing.value.sheet ?? {}) as Data;
    const rolled = rolledTitle(listing, rules);
    return (
      <>
        <button
          type="button"
          class="listing-opener"
          aria-expanded={isOpen}
          onClick={() => setOpened(isOpen ? "" : listing.name)}
        >
          <ListingLine {...listing} />
        </button>
        {isOpen && (
          <div class="stack listing-details">
            <div class="row wrap">
              <b>Add</b>
              {COUNTS.map((count) => (
                <Button
                  key={count}
                  small
                  kind="primary"
                  label={`Add ${count}`}
                  onClick={() => {
                    add(listing, count);
                    searchAgain();
                  }}
                >
                  {count}
                </Button>
              ))}
              {rolled && (
                <Checkbox
                  label={`Roll ${rolled}`}
                  checked={rollsCreatures.value}
                  onChange={(checked) => {
                    rollsCreatures.value = checked;
                  }}
                />
              )}
            </div>
            <SheetSummary sheet={sheet} rules={rules} />
            <SheetItems sheet={sheet} rules={rules} />
            <SheetTexts sheet={sheet} rules={rules} />
          </div>
        )}
      </>
    );
  };
  const footer = (
    <>
      <p class="grow" role="status">
        {added.length > 0 && `Added: ${added.map(([name, count]) => `${count} × ${name}`).join(", ")}.`}
        {added.length > 0 && arrivals.value.length > 0 && " You place them next."}
        {pending.length > 0 && ` Adding ${pending.join(", ")}…`}
      </p>
      <Button onClick={onClose}>Done</Button>
    </>
  );
  return (
    <Dialog wide title={of.title} footer={footer} onClose={onClose}>
      <CompendiumSearch
        rules={rules}
        of={of}
        row={row}
        onEnter={(best) => add(best, 1)}
        onSearch={() => setOpened(null)}
      >
        <div class="row wrap bestiary-side">
          <TextField label="Side" value={side} onChange={setSide} />
          <Checkbox label="Hidden" checked={hidden} onChange={setHidden} />
        </div>
      </CompendiumSearch>
    </Dialog>
  );
}
