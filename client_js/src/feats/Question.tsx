import { computed } from "@preact/signals";
import { useState } from "preact/hooks";
import { Dice } from "../dice/CheckDetails";
import { NumberInput } from "../forms";
import { canControl, nameOf, type OptionView, order, type QuestionView, send } from "../session";
import { Button } from "../ui";

/** The choices that a paused step waits for and that this viewer may make. */
export const questions = computed(() =>
  order.value
    .flat()
    .flatMap(({ combatant, question }) =>
      question && canControl(combatant) ? [{ combatant, question }] : [],
    ),
);

export const wording = (option: OptionView) =>
  `${option.label} ${option.combatant ? nameOf(option.combatant) : ""}`.trim();

export function Question({ combatant, question }: { combatant: string; question: QuestionView }) {
  const { options, total } = question;
  const [shares, setShares] = useState(typeof question.default === "string" ? {} : question.default);
  const left = (total ?? 0) - Object.values(shares).reduce((sum, points) => sum + points, 0);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const choice = total === null ? (event.submitter as HTMLButtonElement).value : shares;
    void send({
      type: "choose",
      combatant,
      choice,
    });
  };

  return (
    <form class="dock question" aria-label="Choice" onSubmit={submit}>
      <div class="dock-head">
        <h2>{nameOf(combatant)} must choose</h2>
      </div>
      <div class="dock-body">
        <p>{question.prompt}</p>
        {question.rolls.map((roll, index) => (
          <Dice key={index} {...roll} />
        ))}
        {options.map((option) =>
          total === null ? (
            <Button
              key={option.key}
              type="submit"
              value={option.key}
              kind={option.key === question.default ? "primary" : "plain"}
            >
              {wording(option)}
            </Button>
          ) : (
            <div key={option.key} class="share">
              <span class="grow">{wording(option)}</span>
              <NumberInput
                aria-label={wording(option)}
                min={0}
                max={total}
                placeholder="0"
                value={shares[option.key]}
                onChange={(points = 0) => setShares({ ...shares, [option.key]: points })}
              />
              <Button
                small
                aria-label={`All to ${wording(option)}`}
                onClick={() => setShares({ [option.key]: total })}
              >
                All
              </Button>
            </div>
          ),
        )}
      </div>
      {total !== null && (
        <div class="dock-foot">
          <Button kind="primary" class="grow" type="submit" disabled={left !== 0}>
            {left === 0 ? `Share out ${total}` : left > 0 ? `${left} left to share` : `${-left} too many`}
          </Button>
        </div>
      )}
    </form>
  );
}
