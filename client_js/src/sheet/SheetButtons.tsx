import { Dices, Minus, Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { SheetButton } from "../protocol/messages";
import { ask, type CombatantView, type Data, options, send } from "../session";
import { Button, useAnswer } from "../ui";

type Perform = (feat: Data) => Promise<unknown>;

function Face({ of: { label, value, feat, hint }, perform }: { of: SheetButton; perform: Perform }) {
  const words = (
    <>
      <span class="clip">{label}</span> {value && <b>{value}</b>}
    </>
  );
  return feat ? (
    <Button small icon={Dices} title={hint} onClick={() => perform(feat)}>
      {words}
    </Button>
  ) : (
    <span class="sheet-number">{words}</span>
  );
}

function Counter({ of, perform }: { of: SheetButton; perform: Perform }) {
  const [amount, setAmount] = useState("");
  const change = async (sign: string) => {
    const size = amount.trim().replace(/^[+-]/, "") || "1";
    if (await perform({ ...of.counting, by: sign + (/\W/.test(size) ? `(${size})` : size) })) setAmount("");
  };
  return (
    <div class="row sheet-counter">
      <Face of={of} perform={perform} />
      <span class="grow" />
      <Button small icon={Minus} label={`Take from ${of.label}`} onClick={() => change("-")} />
      <input
        aria-label={`Change ${of.label} by`}
        title="A number, or dice such as 1d6"
        placeholder="1"
        value={amount}
        onInput={(event) => setAmount(event.currentTarget.value)}
      />
      <Button small icon={Plus} label={`Add to ${of.label}`} onClick={() => change("")} />
    </div>
  );
}

/** The sheet's counters and rolls, which work at any time. */
export function SheetButtons({ id: combatant, of }: { id: string; of: CombatantView }) {
  const { answer } = useAnswer(
    (abort) => ask({ type: "buttons", combatant }, { abort }),
    [combatant, of.sheet, of.stats, options.value],
  );
  const perform = (feat: Data) => send({ type: "perform", combatant, feat });
  if (!answer?.length) return null;
  return (
    <fieldset class="sheet-buttons" aria-label="Counters and rolls">
      {answer.map((each) => {
        const Shown = each.counting ? Counter : Face;
        return <Shown key={each.label} of={each} perform={perform} />;
      })}
    </fieldset>
  );
}
