import { FilePlus2, Upload, WifiOff } from "lucide-preact";
import { useState } from "preact/hooks";
import {
  api,
  goToTable,
  hostKey,
  type ListedEncounter,
  Rejected,
  type RulesetSummary,
  showError,
} from "../session";
import { Button, Logo, Notice, openDialog, pickFile, toast, useAnswer, useFileDrop } from "../ui";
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

async function listFights(key: string, signal: AbortSignal): Promise<ListedEncounter[] | null> {
  // The browser would throw on a key with letters that no header can hold.
  if (/[^ -\xff]/.test(key)) throw new Rejected("forbidden", "That is not the host key.");
  return key ? api("api/encounters", { key, signal }) : null;
}

export function StartPage() {
  const key = hostKey.value;
  const [changes, setChanges] = useState(0);
  const systems = useAnswer((signal) => api<RulesetSummary[]>("api/rulesets", { signal }), []);
  const fights = useAnswer((signal) => listFights(key, signal), [key, changes]);
  useFileDrop(importFight);

  const rulesets = systems.answer ?? [];
  const isDown = [systems, fights].some(({ refusal }) => refusal?.code === "unavailable");
  const refused = isDown ? undefined : fights.refusal?.message;
  const listed = key && !refused ? fights.answer : null;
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
        {isDown && (
          <Notice icon={WifiOff} look="trouble">
            <span role="status">The server does not answer. Still trying.</span>
          </Notice>
        )}
        {(!key || refused) && <Visitor problem={refused} />}
        {listed && listed.length > 0 && (
          <Encounters
            encounters={listed}
            rulesets={rulesets}
            onChange={() => setChanges((count) => count + 1)}
          />
        )}
        {(!key || listed || fights.refusal) && <KnownTables except={listed?.map((each) => each.gm) ?? []} />}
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
