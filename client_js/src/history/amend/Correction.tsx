/** Changes, drops, or inserts beside one past action. Nothing is sent before its preview. */
import { useState } from "preact/hooks";
import { useAnswer } from "../../dialogs/useAnswer";
import { Sum } from "../../log/Sum";
import { type Amend, ask, type Card, type Data, type FightCommand, Rejected, ruleset } from "../../session";
import { Button, Dialog } from "../../ui";
import { roundName } from "../line";
import { openPreview } from "../open";
import { sentence } from "../travel";
import { CommandForm } from "./CommandForm";
import { INSERTABLE, isEditable, startCommand } from "./commands";
import "./amend.css";

const WAYS = { change: "Change it", before: "Insert before", after: "Insert after", drop: "Drop it" };
type Way = keyof typeof WAYS;

interface Props {
  seq: number;
  /** Whose card in the log was picked, where the action holds several. */
  actor: string | undefined;
  onClose(): void;
}

async function lookUp(seq: number) {
  const [{ actions }, before, after] = await Promise.all([
    ask({ type: "actions", before: seq + 1 }),
    ask({ type: "moment", seq, step: -1 }),
    ask({ type: "moment", seq }),
  ]);
  const action = actions.find((each) => each.seq === seq);
  if (!action) throw new Rejected("not_found", "That is no action on the line being played.");
  return { action, before, after };
}

function Told({ cards }: { cards: Card[] }) {
  return cards.map((card, index) =>
    card.checks?.length ? (
      <details key={index} open={cards.length === 1}>
        <summary>{card.text}</summary>
        {card.checks.map((check, place) => (
          <Sum key={place} check={check} />
        ))}
      </details>
    ) : (
      <p key={index}>{card.text}</p>
    ),
  );
}

function Editor({ action, before, after, actor, onClose }: Props & Awaited<ReturnType<typeof lookUp>>) {
  const editable = isEditable(action.command);
  const subject = actor ?? String(action.command.combatant ?? Object.keys(after.view.combatants)[0] ?? "");
  const [way, setWay] = useState<Way>(editable ? "change" : "after");
  const [changed, setChanged] = useState(action.command);
  const [added, setAdded] = useState<Data>({});
  const side = way === "after" ? after : before;
  const start = (type: string, { view } = side) => {
    const ids = Object.keys(view.combatants);
    const who = [added.combatant, subject, ids[0]].find((id) => ids.includes(String(id)));
    return startCommand(who ? type : "add_combatant", String(who ?? ""), view);
  };
  const inserted = added.type ? added : start(side.view.round > 0 ? "declare" : "update_combatant");
  const rules = ruleset.value;
  if (!rules) return null;

  const [what, when] = [`"${action.label}"`, roundName(action.round)];
  const preview = () => {
    const amends: Record<Way, [Partial<Amend>, string]> = {
      change: [{ seq: action.seq, replace: changed as unknown as FightCommand }, `${what} is changed`],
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
  };
  const shown = way === "change" ? changed : way === "drop" ? {} : inserted;
  const theirs = after.cards.filter((card) => card.kind === "feat" && card.actor === actor);
  const cards = theirs.length > 0 ? theirs : after.cards.filter((card) => card.kind !== "round");
  const feats = action.command.type === "resolve" || action.command.type === "declare_defaults";
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button kind="primary" type="submit">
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
        <Told cards={cards} />
      </div>
      <fieldset class="segments" aria-label="Kind of correction">
        {(Object.keys(WAYS) as Way[]).map((each) => (
          <Button
            key={each}
            small
            pressed={way === each}
            disabled={each === "change" && !editable}
            onClick={() => choose(each)}
          >
            {WAYS[each]}
          </Button>
        ))}
      </fieldset>
      {way === "drop" && <p class="muted">The fight is played through as if this had never been done.</p>}
      {way === "change" && feats && (
        <p class="hint">For another feat or target, insert a declaration before it.</p>
      )}
      {way === "change" && (
        <CommandForm rules={rules} view={before.view} command={changed} onChange={setChanged} />
      )}
      {(way === "before" || way === "after") && (
        <>
          <label class="field">
            <span>What also happened</span>
            <select
              value={String(inserted.type)}
              onChange={(event) => setAdded(start(event.currentTarget.value))}
            >
              {Object.entries(INSERTABLE).map(([type, words]) => (
                <option key={type} value={type}>
                  {words}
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
  const { answer, problem } = useAnswer(() => lookUp(props.seq), []);
  if (answer) return <Editor {...props} {...answer} />;
  return (
    problem && (
      <Dialog title="Correct an action" onClose={props.onClose}>
        {problem}
      </Dialog>
    )
  );
}
