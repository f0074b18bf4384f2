/** Brings combatants in from a spreadsheet or from stat blocks, with a preview first, and takes them out again. */
import { Download, FileUp } from "lucide-preact";
import { useState } from "preact/hooks";
import { SheetItems, SheetSummary, SheetTexts, Stats } from "../forms";
import { api, type Data, download, live, ruleset } from "../session";
import { Button, Checkbox, FormDialog, pickFile, toast, useAnswer, useFileDrop } from "../ui";
import { addRecruits, type Read, readRoster } from "./recruits";
import { LIBRARY } from "./saved";

const TYPING_MS = 350;

function Recruits({ combatants, skipped, warnings, by_hand, forLibrary }: Read & { forLibrary: boolean }) {
  const [opened, setOpened] = useState<number[]>([]);
  const rules = ruleset.value;
  const healthOf = (stats: Data) =>
    rules?.health_stat && `${rules.health_stat.replaceAll("_", " ")} ${stats[rules.health_stat]}`;
  const present = new Set(Object.values(live.value.combatants).map((each) => each.name));
  return (
    <section class="stack" aria-label="Preview">
      {skipped.length + warnings.length > 0 && (
        <div class="callout warn roster-warnings">
          {skipped.length > 0 && <p>Columns left out: {skipped.join(", ")}</p>}
          {warnings.map((each) => (
            <p key={each}>{each}</p>
          ))}
        </div>
      )}
      <ul class="bare recruits">
        {combatants.map(({ name, side, hidden, alias, playable, stats, sheet = {}, notes }, index) => (
          <li key={index}>
            <details onToggle={() => setOpened([...opened, index])}>
              <summary>
                <b>
                  <bdi>{name}</bdi>
                </b>{" "}
                <bdi class="chip">{side}</bdi>{" "}
                <span class="hint">
                  {[
                    healthOf(stats),
                    hidden && "hidden",
                    alias && `seen as ${alias}`,
                    playable && "playable",
                    !forLibrary && present.has(name) && "one of this name is here already",
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
                {by_hand[index]?.length ? (
                  <span class="hint by-hand">Not automatic: {by_hand[index].join(", ")}</span>
                ) : null}
              </summary>
              {/* A bestiary has hundreds of sheets, so each is drawn only once it is wanted. */}
              {rules && opened.includes(index) && (
                <div class="stack">
                  <SheetSummary sheet={sheet} rules={rules} />
                  <Stats stats={stats} rules={rules} />
                  <SheetItems sheet={sheet} rules={rules} />
                  <SheetTexts sheet={sheet} rules={rules} />
                  {notes && <p class="notes">{notes}</p>}
                </div>
              )}
            </details>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function RosterImport({ file, onClose }: { file?: File | undefined; onClose(): void }) {
  const [source, setSource] = useState<File | string>(file ?? "");
  const [forLibrary, setForLibrary] = useState(false);
  const over = useFileDrop(setSource);
  const { answer, problem } = useAnswer(
    async (signal) => {
      if (typeof source === "string" && !source.trim()) return null;
      if (typeof source === "string") await new Promise((done) => setTimeout(done, TYPING_MS));
      return { source, forLibrary, ...(await readRoster(source, forLibrary, signal)) };
    },
    [source, forLibrary],
  );
  const read = !problem && answer?.source === source && answer.forLibrary === forLibrary ? answer : null;
  const count = read?.combatants.length ?? 0;

  const add = async () => {
    if (forLibrary) {
      const { saved } = await api<{ saved: number }>(`${LIBRARY}/roster`, { body: source });
      toast(
        `${saved} saved to the library.${saved < count ? ` It had the other ${count - saved} already.` : ""}`,
      );
    } else {
      await addRecruits(read?.combatants ?? []);
      toast(`${count} added.`);
    }
    onClose();
  };
  const save = (format: string, ending: string) => () =>
    download(
      `api/table/roster?format=${format}`,
      `${format === "template" ? ruleset.value?.name : live.value.name} ${ending}`,
    );
  const exports = (
    <div class="row grow roster-exports">
      <span class="hint">Export this fight's:</span>
      <Button small icon={Download} label="Export as CSV" onClick={save("csv", "roster.csv")}>
        CSV
      </Button>
      <Button small icon={Download} label="Export as JSON" onClick={save("json", "roster.json")}>
        JSON
      </Button>
    </div>
  );
  return (
    <FormDialog
      wide
      title="Import a roster"
      action={
        count === 0
          ? "Add"
          : forLibrary
            ? `Save ${count} to the library`
            : `Add ${count} ${count === 1 ? "combatant" : "combatants"}`
      }
      disabled={count === 0}
      extra={exports}
      run={add}
      onClose={onClose}
    >
      <fieldset class="roster-sources" aria-label="Source">
        <button
          type="button"
          class={over ? "way drop over" : "way drop"}
          onClick={async () => setSource((await pickFile()) ?? source)}
        >
          <FileUp size={26} aria-hidden="true" />
          <b>{source instanceof File ? source.name : "Choose or drop a file"}</b>{" "}
          <span class="hint">Excel, LibreOffice, CSV, JSON or text</span>
        </button>
        <label class="field">
          <span>
            Or paste rows from a spreadsheet, with their headings
            {ruleset.value?.reads_stat_blocks && ", or stat blocks"}
          </span>
          <textarea
            rows={5}
            wrap="off"
            spellcheck={false}
            placeholder={"name, side\nGoblin, foes\nWolf, foes"}
            value={typeof source === "string" ? source : ""}
            onInput={(event) => setSource(event.currentTarget.value)}
          />
        </label>
      </fieldset>
      <div class="row wrap">
        <Button small icon={Download} onClick={save("template", "template.csv")}>
          Download the template
        </Button>
        <span class="hint">It has every column of this ruleset. Leave out those that you do not need.</span>
      </div>
      <Checkbox
        label="Save them to the library, and not into this fight"
        checked={forLibrary}
        onChange={setForLibrary}
      />
      {problem && <div class="roster-problems">{problem}</div>}
      {(source instanceof File || source.trim()) && !read && !problem && (
        <p class="hint" role="status">
          Reading…
        </p>
      )}
      {read && <Recruits {...read} />}
    </FormDialog>
  );
}
