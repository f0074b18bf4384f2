/** A sheet's combat stats, with no fight. */
import { useEffect, useState } from "preact/hooks";
import { SchemaForm, SheetForm } from "../forms";
import { presetsUnder } from "../forms/offers";
import {
  api,
  type Data,
  loadRuleset,
  type Ruleset,
  type RulesetSummary,
  resolveRef,
  route,
} from "../session";
import { Button, Logo, useAnswer } from "../ui";
import "./calculator.css";

function Calculator({ rules }: { rules: Ruleset }) {
  const [sheet, setSheet] = useState<Data>(rules.presets[0]?.sheet ?? {});
  const [options, setOptions] = useState<Data>({});
  return (
    <>
      <SheetForm rules={rules} options={options} value={sheet} onChange={setSheet}>
        <fieldset class="field">
          <legend>Start from</legend>
          <div class="row wrap">
            {presetsUnder(rules, options).map((preset) => (
              <Button
                key={preset.name}
                small
                pressed={sheet === preset.sheet}
                onClick={() => setSheet(preset.sheet)}
              >
                {preset.name}
              </Button>
            ))}
            <Button small onClick={() => setSheet({})}>
              Blank
            </Button>
          </div>
        </fieldset>
      </SheetForm>
      {Object.keys(resolveRef(rules.options, rules).properties ?? {}).length > 0 && (
        <details class="fold">
          <summary>Options and House values</summary>
          <SchemaForm rules={rules} schema={rules.options} value={options} onChange={setOptions} />
        </details>
      )}
      <p class="hint">{rules.credit}</p>
    </>
  );
}

export function CalculatorPage() {
  const listed = useAnswer(() => api<RulesetSummary[]>("api/rulesets"), []);
  const id = route.value.params.get("ruleset") ?? listed.answer?.[0]?.id;
  const { answer: rules, problem } = useAnswer(async () => (id ? loadRuleset(id) : null), [id]);
  useEffect(() => {
    document.title = "Sheet calculator · Fraylog";
    return () => {
      document.title = "Fraylog";
    };
  }, []);
  return (
    <div class="calculator">
      <header class="row">
        <a href="#/" aria-label="Fraylog's start page">
          <Logo size={44} />
        </a>
        <div>
          <h1>Sheet calculator</h1>
          <p class="muted">What a sheet comes to in a fight, as you fill it in.</p>
        </div>
      </header>
      <nav class="row wrap" aria-label="Ruleset">
        {listed.answer?.map((each) => (
          <a
            key={each.id}
            class="button"
            href={`#/calculator?ruleset=${each.id}`}
            aria-current={each.id === id}
          >
            {each.name}
          </a>
        ))}
      </nav>
      <main class="stack">
        {listed.problem ?? problem ?? (rules && <Calculator key={rules.id} rules={rules} />)}
      </main>
    </div>
  );
}
