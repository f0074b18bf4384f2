/** Changes, drops, or inserts beside one past action. Nothing is sent before its preview. */
import { useState } from "preact/hooks";
import { CheckDetails } from "../dice/CheckDetails";
import { withFaces } from "../dice/faces";
import { hasField } from "../forms/commandSchemas";
import { type Amend, type Card, type Command, type Data, type FightCommand, ruleset } from "../session";
import { roundName } from "../timeline/line";
import { sentence } from "../timeline/navigation";
import { Button, Dialog, useAnswer } from "../ui";
import { CommandForm, FeatForm } from "./CommandForm";
import { insertable, isEditable, startCommand, startFeat } from "./commands";
import { lookUp } from "./lookUp";
import { OtherDice, rollsOn } from "./OtherDice";
import { openPreview } from "./open";
import "./corrections.css";

const WAYS = {
  feat: "Another feat",
  change: "Change it",
  dice: "Other dice",
  before: "Insert before",
  after: "Insert after",
  drop: "Drop it",
};
type Way = keyof typeof WAYS;

interface Props {
  seq: number;
  /** Whose card in the log was picked, where the action holds several. */
  actor: string | undefined;
  onClose(): void;
}

function PlayedCards({ cards }: { cards: Card[] }) {
  return cards.map((card, index) =>
    card.checks?.length ? (
      <details key={index} open={cards.length === 1}>
        <summary>{card.text}</summary>
        {card.checks.map((check, place) => (
          <CheckDetails key={place} check={check} />
        ))}
      </details>
    ) : (
      <p key={index}>{card.text}</p>
    ),
  );
}

function Editor({
  action,
  before,
  after,
  blows,
  hasFeat,
  roundCommands,
  actor,
  onClose,
}: Props & Awaited<ReturnType<typeof lookUp>>) {
  const editable = isEditable(action.command);
  const subject = actor ?? String(action.command.combatant ?? Object.keys(after.view.combatants)[0] ?? "");
  const cards = blows.length > 0 ? blows : after.cards.filter((card) => card.kind !== "round");
  const offered: Partial<Record<Way, boolean>> = {
    feat: hasFeat,
    change: editable,
    dice: rollsOn(cards).length > 0,
    // One blow cannot be dropped without the rest of its step.
    drop: !hasFeat,
  };
  const ways = (Object.keys(WAYS) as Way[]).filter((each) => offered[each] ?? true);
  const [way, setWay] = useState<Way>(
    editable && !(hasFeat && !("choice" in action.command))
      ? "change"
      : (ways.find((each) => each !== "before") ?? "after"),
  );
  const [typed, setTyped] = useState<Record<string, number[]>>({});
  const [other, setOther] = useState<Data>({ combatant: subject, feat: startFeat(subject, before.view) });
  const [changed, setChanged] = useState(action.command);
  const [added, setAdded] = useState<Data>({});
  const side = way === "after" ? after : before;
  const start = (type: Command["type"], { view } = side) => {
    const ids = Object.keys(view.combatants);
    const who = [added.combatant, subject, ids[0]].find((id) => ids.includes(String(id)));
    return startCommand(
      who || !hasField(type, "combatant") ? type : "add_combatant",
      String(who ?? ""),
      view,
    );
  };
  const kinds = insertable(roundCommands);
  const usual = kinds.find(({ type }) => side.view.round > 0 && roundCommands.includes(type));
  const inserted = added.type ? added : start(usual?.type ?? "update_combatant");
  const rules = ruleset.value;
  if (!rules) return null;

  const [what, when] = [`"${action.label}"`, roundName(action)];
  const preview = () => {
    const amends: Record<Way, [Partial<Amend>, string]> = {
      feat: [
        { seq: action.seq, combatant: subject, feat: other.feat as Data },
        `${before.view.combatants[subject]?.name} chooses another feat`,
      ],
      change: [{ seq: action.seq, replace: changed as unknown as FightCommand }, `${what} is changed`],
      dice: [{ seq: action.seq, rolls: withFaces(typed) }, "other dice are rolled"],
      drop: [{ seq: action.seq, drop: true }, `${what} never happened`],
      before: [
        { after: before.seq, insert: inserted as unknown as FightCommand },
        `one more action before ${what}`,
      ],
      after: [
        { after: action.seq, insert: inserted as unknown as FightCommand },
        `one more action after ${what}`,
      ],
    };
    const [amend, summary] = amends[way];
    openPreview({ type: "amend", ...amend }, `${when}: ${summary}.`);
  };
  const choose = (next: Way) => {
    setWay(next);
    setAdded({});
    if (next !== way) setTyped({});
  };
  const shown = way === "change" ? changed : way === "before" || way === "after" ? inserted : {};
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        kind="primary"
        type="submit"
        disabled={way === "dice" && Object.keys(withFaces(typed)).length === 0}
      >
        See what would change
      </Button>
    </>
  );
  return (
    <Dialog
      title="Correct an action"
      wide={/"(add|update)_combatant"/.test(JSON.stringify(shown))}
      footer={footer}
      onSubmit={preview}
      onClose={onClose}
    >
      <div class="as-played">
        <p class="eyebrow">{when}</p>
        <b>{sentence(action.label)}</b>
        <PlayedCards cards={cards} />
      </div>
      <fieldset class="segments" aria-label="Kind of correction">
        {ways.map((each) => (
          <Button key={each} small pressed={way === each} onClick={() => choose(each)}>
            {WAYS[each]}
          </Button>
        ))}
      </fieldset>
      {way === "drop" && <p class="muted">The fight is played through as if this had never been done.</p>}
      {way === "feat" && <FeatForm rules={rules} view={before.view} command={other} onChange={setOther} />}
      {way === "change" && (
        <CommandForm rules={rules} view={before.view} command={changed} onChange={setChanged} />
      )}
      {way === "dice" && (
        <OtherDice cards={cards} views={[before.view, after.view]} typed={typed} onChange={setTyped} />
      )}
      {(way === "before" || way === "after") && (
        <>
          <label class="field">
            <span>What also happened</span>
            <select
              value={String(inserted.type)}
              onChange={(event) => setAdded(start(event.currentTarget.value as Command["type"]))}
            >
              {kinds.map(({ type, name }) => (
                <option key={type} value={type}>
                  {name}
                </option>
              ))}
            </select>
          </label>
          <CommandForm
            key={`${way} ${inserted.type}`}
            rules={rules}
            view={side.view}
            command={inserted}
            onChange={setAdded}
          />
        </>
      )}
    </Dialog>
  );
}

export function Correction(props: Props) {
  const { answer, problem } = useAnswer(() => lookUp(props.seq, props.actor), []);
  if (answer) return <Editor {...props} {...answer} />;
  return (
    problem && (
      <Dialog title="Correct an action" onClose={props.onClose}>
        {problem}
      </Dialog>
    )
  );
}
