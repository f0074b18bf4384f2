import { Crosshair, Pencil, Repeat2 } from "lucide-preact";
import { SchemaForm } from "../forms";
import { fieldsOf, titleOf } from "../forms/schema";
import {
  actors,
  aiming,
  combatants,
  type Data,
  declare,
  draft,
  featAgainst,
  featInHand,
  isGm,
  phase,
  type Ruleset,
  ruleset,
  select,
  sendAll,
  targetField,
  targetsOf,
  useShortcut,
} from "../session";
import { goTo, keepFocus, tab } from "../table/layout";
import { listNames } from "../table/next";
import { Button } from "../ui";
import { describeFeat, featSchema, suggesting } from "./describe";
import { Odds } from "./Odds";
import { peopleFor } from "./people";
import { Question, questions } from "./Question";
import "./feats.css";

/** Under the roster: the choice that a step waits for, or else the selection's feat. */
export function FeatDock() {
  const [asked] = questions.value;
  const [actor] = actors.value;
  useShortcut({
    group: "Combatants",
    keys: ["a"],
    label: "Choose the selection's feat",
    when: () => Boolean(actor),
    run: () => actor && openChooser(actor),
  });
  if (asked) return <Question key={JSON.stringify(asked)} {...asked} />;
  if (!actor || !ruleset.value) return null;
  const settled = phase.value === "resolve" || actors.value.every((id) => combatants.value[id]?.declared);
  return settled && !draft.value ? (
    <Declared actor={actor} />
  ) : (
    <FeatChooser actor={actor} rules={ruleset.value} />
  );
}

/** A feat that needs a target gets the nearest foe, unless its own still stands. */
function aimed(feat: Data, actor: string): Data {
  const field = targetField(feat.type);
  const needed = field && (feat.type === "attack" || featSchema(feat.type).required?.includes(field));
  const stands = targetsOf(feat).some((id) => combatants.value[id]?.out === false);
  const pickedByHand = feat === draft.value && field && field in feat;
  const foe = needed && !stands && !pickedByHand && peopleFor(actor).find((person) => person.foe)?.value;
  return foe ? { ...feat, [field]: field === "targets" ? [foe] : foe } : feat;
}

async function commit(featOf: (actor: string) => Data): Promise<void> {
  const before = actors.value;
  if (!(await declare(featOf)) || before !== actors.value) return;
  if (isGm.value) select([]);
  draft.value = null;
  aiming.value = false;
  keepFocus();
}

function openChooser(actor: string): void {
  draft.value = aimed(featInHand(actor), actor);
  goTo("fight", ".dock [aria-pressed=true]");
}

/** The dock folded away, once there is a feat. */
function Declared({ actor }: { actor: string }) {
  const feat = combatants.value[actor]?.feat ?? { type: "wait" };
  const withdraw = () => sendAll(actors.value.map((combatant) => ({ type: "withdraw", combatant })));

  return (
    <section class="dock settled" aria-label="Declared feat">
      <div class="dock-head">
        <h2 class="clip grow">{listNames(actors.value)}</h2>
        {phase.value === "declare" && (
          <Button small kind="ghost" onClick={withdraw}>
            Withdraw
          </Button>
        )}
        <Button small icon={Pencil} aria-label="Change the feat" onClick={() => openChooser(actor)}>
          Change
        </Button>
      </div>
      {actors.value.length === 1 && (
        <>
          <p class="dock-feat">{describeFeat(feat)}</p>
          <Odds combatant={actor} chosen={feat} />
        </>
      )}
    </section>
  );
}

function FeatChooser({ actor, rules }: { actor: string; rules: Ruleset }) {
  const own = combatants.value[actor];
  const feat = aimed(featInHand(actor), actor);
  const schema = suggesting(featSchema(feat.type), own?.sheet);
  const asking = phase.value === "resolve" && !isGm.value;
  const saved = (own?.sheet?.acts ?? []) as Data[];
  const savedInUse = saved.find((act) => feat.type === "act" && act.name === feat.name);
  const declared = actors.value.filter((id) => combatants.value[id]?.declared);
  const repeatable = actors.value.every((id) => combatants.value[id]?.last_feat);

  const setDraft = (next: Data | null) => {
    draft.value = next;
  };
  // In a group, each keeps to its own way of attacking unless the form was changed.
  const featOf = (id: string) => {
    const [target] = targetsOf(feat);
    return id === actor || draft.value || !target ? feat : featAgainst(id, target);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    void commit(featOf);
  };
  const shown = savedInUse
    ? { ...schema, properties: { targets: schema.properties?.targets ?? {} } }
    : schema;

  return (
    <form class="dock" data-feat={feat.type} aria-label="Feat" onSubmit={submit}>
      <div class="dock-head">
        <h2 class="clip grow">{listNames(actors.value)}</h2>
        {repeatable && phase.value === "declare" && declared.length === 0 && (
          <Button
            small
            icon={Repeat2}
            title={describeFeat(own?.last_feat ?? {})}
            onClick={() => commit((id) => aimed(combatants.value[id]?.last_feat ?? {}, id))}
          >
            Same again
          </Button>
        )}
        {(declared.length > 0 || phase.value === "resolve") && draft.value && (
          <Button small kind="ghost" onClick={() => setDraft(null)}>
            Cancel
          </Button>
        )}
      </div>
      <div class="dock-body">
        <fieldset class="feat-types" aria-label="Kind of feat">
          {rules.feats
            .filter((each) => !each.gm_only)
            .map(({ type }) => (
              <Button
                key={type}
                small
                pressed={feat.type === type && !savedInUse}
                title={featSchema(type).description}
                onClick={() => setDraft({ type })}
              >
                {titleOf(type)}
              </Button>
            ))}
          {saved.map((act, index) => (
            <Button
              key={index}
              small
              pressed={act === savedInUse}
              onClick={() => setDraft({ ...act, type: "act" })}
            >
              {titleOf(String(act.name))}
            </Button>
          ))}
        </fieldset>
        {feat.type !== "attack" && !savedInUse && <p class="hint">{schema.description}</p>}
        {fieldsOf(shown).length > 0 && (
          <SchemaForm
            key={String(feat.type)}
            rules={rules}
            schema={shown}
            people={peopleFor(actor)}
            value={feat}
            onChange={setDraft}
          />
        )}
      </div>
      {fieldsOf(schema).length > 0 && <Odds combatant={actor} chosen={feat} />}
      <div class="dock-foot">
        {targetField(feat.type) && (
          <Button
            icon={Crosshair}
            label="Pick the target on the board"
            pressed={aiming.value}
            onClick={() => {
              aiming.value = !aiming.value;
              if (aiming.value) tab.value = "board";
            }}
          />
        )}
        <Button kind="primary" class="grow" type="submit">
          <span class="clip">
            {asking ? "Ask to change" : "Declare"}: {describeFeat(feat)}
          </span>
        </Button>
      </div>
    </form>
  );
}
