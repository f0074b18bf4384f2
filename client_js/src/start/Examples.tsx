import { Axe, Castle, Flame, type LucideIcon, Shield, Sword, Swords } from "lucide-preact";
import { useState } from "preact/hooks";
import { api, goToTable, hostKey, PALETTE, type RulesetSummary, showError } from "../session";

const EMBLEMS: LucideIcon[] = [Shield, Sword, Castle, Flame, Axe, Swords];

export function Examples({ rulesets }: { rulesets: RulesetSummary[] }) {
  const [busy, setBusy] = useState(false);
  const open = async (ruleset: string, example: string) => {
    setBusy(true);
    const made = await api<{ gm: string }>("api/encounters", {
      json: { ruleset, example },
      key: hostKey.value,
    }).catch(showError);
    setBusy(false);
    if (made) goToTable(made.gm);
  };
  return (
    <section>
      <h2>Start with an example</h2>
      <div class="systems">
        {rulesets
          .filter((rules) => rules.examples.length > 0)
          .map((rules, index) => {
            const Emblem = EMBLEMS[index % EMBLEMS.length] ?? Swords;
            return (
              <article key={rules.id} class="system" style={{ "--side": PALETTE[index % PALETTE.length] }}>
                <div class="system-head">
                  <Emblem size={30} strokeWidth={1.5} aria-hidden="true" />
                  <div>
                    <h3>{rules.name}</h3>
                    <p class="hint">{rules.description}</p>
                  </div>
                </div>
                {rules.examples.map((example) => (
                  <button
                    key={example.id}
                    type="button"
                    class="example"
                    disabled={busy}
                    onClick={() => open(rules.id, example.id)}
                  >
                    <b>{example.name}</b>
                    <small>{example.description}</small>
                  </button>
                ))}
              </article>
            );
          })}
      </div>
    </section>
  );
}
