import { NumberField } from "../forms";
import type { OptionView, QuestionView, View } from "../session";
import { Button } from "../ui";

type Choice = QuestionView["default"];

interface Props {
  view: View;
  combatant: string;
  /** Nothing, where the GM went on with the default. */
  value: Choice | undefined;
  onChange(choice: Choice): void;
}

/** The answer to the question that a step was waiting on: one option, or points shared among them. */
export function ChoiceField({ view, combatant, value, onChange }: Props) {
  const question = view.order.flat().find((turn) => turn.combatant === combatant)?.question;
  if (!question) return null;
  const choice = value ?? question.default;
  const wording = (option: OptionView) =>
    `${option.label} ${view.combatants[option.combatant ?? ""]?.name ?? ""}`.trim();
  return (
    <fieldset class="form-group" aria-label="Choice">
      <p>{question.prompt}</p>
      {typeof choice === "string" ? (
        <div class="feat-types">
          {question.options.map((option) => (
            <Button
              key={option.key}
              small
              pressed={choice === option.key}
              onClick={() => onChange(option.key)}
            >
              {wording(option)}
            </Button>
          ))}
        </div>
      ) : (
        <>
          <div class="form-grid">
            {question.options.map((option) => (
              <NumberField
                key={option.key}
                label={wording(option)}
                min={0}
                value={choice[option.key]}
                onChange={(points) => onChange({ ...choice, [option.key]: points ?? 0 })}
              />
            ))}
          </div>
          <p class="hint">
            {Object.values(choice).reduce((sum, points) => sum + points, 0)} of {question.total} are shared
            out.
          </p>
        </>
      )}
    </fieldset>
  );
}
