import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { api, type Data, type Ruleset } from "../session";
import { describeProblem, lazy, Problem } from "../ui";
import { sheetUnder } from "./offers";
import { SchemaForm } from "./SchemaForm";
import { Stats } from "./Stats";

const CompendiumItems = lazy(async () => (await import("./Compendium")).CompendiumItems);

const TYPING_MS = 120;

interface Props {
  rules: Ruleset;
  options: Data;
  value: Data;
  onChange(sheet: Data): void;
  /** Fields to put above the sheet's own. */
  children?: ComponentChildren;
}

/** A sheet's form beside its derived stats, which the server works out as the sheet changes. */
export function SheetForm({ rules, options, value, onChange, children }: Props) {
  const [derived, setDerived] = useState<{ stats: Data; remarks: string[] }>({ stats: {}, remarks: [] });
  const [problem, setProblem] = useState("");
  const [browsing, setBrowsing] = useState("");
  const schema = sheetUnder(rules, options);
  useEffect(() => {
    const stale = new AbortController();
    const derive = async () => {
      const call = { json: { sheet: value, options }, signal: stale.signal };
      try {
        setDerived(await api(`api/rulesets/${rules.id}/stats`, call));
        setProblem("");
      } catch (error) {
        if (!stale.signal.aborted) setProblem((error as Error).message);
      }
    };
    const timer = setTimeout(derive, TYPING_MS);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [rules, options, value]);

  return (
    <div class="sheet-form">
      <div class="stack">
        {children}
        <Problem value={problem}>
          <SchemaForm rules={rules} schema={schema} value={value} onChange={onChange} />
        </Problem>
        {rules.compendiums
          .filter((each) => each.field)
          .map((each) => (
            <details
              key={each.id}
              class="fold"
              onToggle={(event) => setBrowsing(event.currentTarget.open ? each.id : "")}
            >
              <summary>Add from the list of {each.title.toLowerCase()}</summary>
              {browsing === each.id && (
                <CompendiumItems
                  rules={rules}
                  of={each}
                  sheet={value}
                  onChange={(changes) => onChange({ ...value, ...changes })}
                />
              )}
            </details>
          ))}
      </div>
      <section class={problem ? "derived outdated" : "derived"} aria-label="Derived stats">
        <h3 class="eyebrow">In a fight</h3>
        {problem && (
          <p class="problem" role="alert">
            {describeProblem(problem)}
          </p>
        )}
        <Stats stats={derived.stats} rules={rules} />
        {derived.remarks.map((remark) => (
          <p key={remark} class="hint">
            {remark}
          </p>
        ))}
      </section>
    </div>
  );
}
