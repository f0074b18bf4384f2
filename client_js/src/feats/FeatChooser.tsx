import { Repeat2 } from "lucide-preact";
import { withOwnItems } from "../forms/offers";
import { fieldsOf, titleOf } from "../forms/schema";
import {
  actors,
  aiming,
  combatants,
  type Data,
  type Declaration,
  declare,
  featDraft,
  hasArea,
  isGm,
  isOrdered,
  listNames,
  may,
  putFeatAway,
  type Ruleset,
  targetField,
} from "../session";
import { Button } from "../ui";
import { actInWords } from "./actInWords";
import { describeFeat, featSchema } from "./describe";
import { AimButton, FeatFields, OtherProblem } from "./FeatFields";
import { Odds } from "./Odds";
import { useAimedFeat } from "./useAimedFeat";
import { useOdds } from "./useOdds";
import { useUsable } from "./useUsable";

async function commit(declarationOf: (actor: string) => Declaration): Promise<void> {
  const before = actors.value;
  if ((await declare(declarationOf)) && before === actors.value) putFeatAway();
}

/** The server finds another target if last round's has fallen. */
function sameAgain(combatant: string): Declaration {
  const feat = combatants.value[combatant]?.last_feat ?? {};
  return { combatant, feat, aim: { feat } };
}

export function FeatChooser({ actor, rules }: { actor: string; rules: Ruleset }) {
  const own = combatants.value[actor];
  const aimed = useAimedFeat(actor);
  const { feat, declarationOf } = aimed;
  const schema = withOwnItems(featSchema(feat.type), own?.sheet);
  const odds = useOdds(actor, feat);
  const usable = useUsable(actor);
  const isOfUse = (type: string) => type === feat.type || usable.some((each) => each.type === type);
  const asking = !may(actor, "declare");
  const saved = (own?.sheet?.acts ?? []) as Data[];
  const savedInUse = saved.find((act) => feat.type === "act" && act.name === feat.name);
  const needsLeave = !isGm.value && feat.type === "act" && !savedInUse;
  const declared = actors.value.filter((id) => combatants.value[id]?.declared);
  const repeatable = actors.value.every((id) => combatants.value[id]?.last_feat);

  const setDraft = (next: Data | null) => {
    featDraft.value = next;
    aiming.value &&= !hasArea(feat);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    void commit(declarationOf);
  };
  const shown = savedInUse
    ? { ...schema, properties: { targets: schema.properties?.targets ?? {} } }
    : schema;

  return (
    <form class="dock" data-feat={feat.type} aria-label="Feat" onSubmit={submit}>
      <div class="dock-head">
        <h2 class="clip grow">{listNames(actors.value)}</h2>
        {repeatable && !isOrdered.value && declared.length === 0 && (
          <Button
            small
            icon={Repeat2}
            title={describeFeat(own?.last_feat ?? {})}
            onClick={() => commit(sameAgain)}
          >
            Same again
          </Button>
        )}
        {(declared.length > 0 || isOrdered.value) && featDraft.value && (
          <Button small kind="ghost" onClick={() => setDraft(null)}>
            Cancel
          </Button>
        )}
      </div>
      <div class="dock-body">
        <fieldset class="feat-types" aria-label="Kind of feat">
          {rules.feats
            .filter((each) => !each.gm_only && (!each.occasional || isOfUse(each.type)))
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
          {saved.map(({ targets: _targets, at: _at, ...act }, index) => {
            const uses = own?.uses?.find((each) => each.name === act.name);
            return (
              <Button
                key={index}
                small
                pressed={saved[index] === savedInUse}
                disabled={uses?.left === 0}
                title={uses && `${uses.left} of ${uses.of} uses left`}
                onClick={() => {
                  setDraft({ ...act, type: "act" });
                  aiming.value = hasArea(act) && Boolean(own?.at);
                }}
              >
                {titleOf(String(act.name))}
                {uses && <small aria-hidden="true">{`${uses.left}/${uses.of}`}</small>}
              </Button>
            );
          })}
        </fieldset>
        {feat.type !== "attack" && !savedInUse && <p class="hint">{schema.description}</p>}
        {savedInUse && <p class="hint">{actInWords(feat)}</p>}
        <FeatFields {...{ actor, rules, aimed }} form={shown} problem={odds.problem} />
      </div>
      <OtherProblem form={shown} problem={odds.problem} />
      {fieldsOf(schema).length > 0 && <Odds {...odds} />}
      <div class="dock-foot">
        {targetField(feat.type) && <AimButton />}
        <Button kind="primary" class="grow" type="submit">
          {asking ? "Ask to change" : needsLeave ? "Ask the GM" : "Declare"}: {describeFeat(feat)}
        </Button>
      </div>
    </form>
  );
}
