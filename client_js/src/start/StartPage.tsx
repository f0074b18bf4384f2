import { FilePlus2, Upload } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import {
  api,
  goToTable,
  hostKey,
  type ListedEncounter,
  Rejected,
  type RulesetSummary,
  showError,
} from "../session";
import { Button, Logo, openDialog, pickFile, toast, useFileDrop } from "../ui";
import { Encounters } from "./Encounters";
import { Examples } from "./Examples";
import { NewFight } from "./NewFight";
import { KnownTables, Visitor } from "./Visitor";
import "./start.css";

async function importFight(body: File | null | undefined): Promise<void> {
  if (!body) return;
  toast(`Importing ${body.name}…`);
  const made = await api<{ gm: string }>("api/import", { body, key: hostKey.value }).catch(showError);
  if (made) goToTable(made.gm);
}

export function StartPage() {
  const [rulesets, setRulesets] = useState<RulesetSummary[]>([]);
  const [encounters, setEncounters] = useState<ListedEncounter[] | Error | null>(null);
  const key = hostKey.value;
  useFileDrop(importFight);
  const refresh = () => api<ListedEncounter[]>("api/encounters", { key }).then(setEncounters, setEncounters);
  useEffect(() => void api<RulesetSummary[]>("api/rulesets").then(setRulesets, showError), []);
  useEffect(() => void (key && refresh()), [key]);

  // The browser itself refuses a key with letters that no header can hold.
  const refused =
    encounters instanceof Rejected
      ? encounters.message
      : encounters instanceof Error
        ? "That is not the host key."
        : undefined;
  const listed = key && Array.isArray(encounters) ? encounters : null;
  const latest = listed?.toSorted((a, b) => b.updated_ms - a.updated_ms)[0];
  return (
    <div class="start">
      <header class="hero">
        <Logo size={68} />
        <h1>Fraylog</h1>
        <p>A shared battle board that remembers every blow. Undo it, replay it, put it right.</p>
        {listed && (
          <div class="row wrap">
            <Button
              kind="primary"
              icon={FilePlus2}
              disabled={rulesets.length === 0}
              onClick={() =>
                openDialog((close) => (
                  <NewFight rulesets={rulesets} usual={latest?.ruleset} onClose={close} />
                ))
              }
            >
              New fight
            </Button>
            <Button icon={Upload} onClick={() => pickFile().then(importFight)}>
              Import a fight
            </Button>
          </div>
        )}
      </header>
      <main>
        {(!key || refused) && <Visitor problem={refused} />}
        {listed && listed.length > 0 && (
          <Encounters encounters={listed} rulesets={rulesets} onChange={refresh} />
        )}
        {(!key || encounters) && <KnownTables except={listed?.map((each) => each.gm) ?? []} />}
        {listed && <Examples rulesets={rulesets} />}
      </main>
      <footer class="hint">
        <p>
          <a href="#/calculator">Sheet calculator</a>
        </p>
        {rulesets.map(({ id, credit }) => (
          <p key={id}>{credit}</p>
        ))}
      </footer>
    </div>
  );
}
