/** The parts of a feat's form that are the same whether the feat is declared or taken at once. */
import { Crosshair } from "lucide-preact";
import { SchemaForm } from "../forms";
import { fieldsOf } from "../forms/schema";
import { aiming, nameOf, type Ruleset, type Schema } from "../session";
import { Button, Problem, parseProblem, tab } from "../ui";
import { targetChoices } from "./people";
import type { useAimedFeat } from "./useAimedFeat";

interface Props {
  actor: string;
  rules: Ruleset;
  form: Schema;
  aimed: ReturnType<typeof useAimedFeat>;
  problem: string;
}

export function FeatFields({ actor, rules, form, aimed, problem }: Props) {
  const { feat, meantFor, caught, change } = aimed;
  return (
    <>
      {caught && <p role="status">Catches {caught.map(nameOf).join(", ") || "nobody in sight"}.</p>}
      {fieldsOf(form).length > 0 && (
        <Problem value={problem}>
          <SchemaForm
            key={String(feat.type)}
            rules={rules}
            schema={form}
            people={targetChoices(actor, meantFor)}
            value={feat}
            onChange={change}
          />
        </Problem>
      )}
    </>
  );
}

/** A refusal that no field of the form shows. */
export function OtherProblem({ form, problem }: Pick<Props, "form" | "problem">) {
  const { text, path } = parseProblem(problem);
  if (!text || fieldsOf(form).some(([key]) => key === path.split(/[.[]/)[0])) return null;
  return (
    <p class="problem dock-feat" role="alert">
      {text}
    </p>
  );
}

export function AimButton() {
  return (
    <Button
      icon={Crosshair}
      label="Pick the target on the board"
      pressed={aiming.value}
      onClick={() => {
        aiming.value = !aiming.value;
        if (aiming.value) tab.value = "board";
      }}
    />
  );
}
