import { Hourglass, Sparkles, StepForward } from "lucide-preact";
import { useState } from "preact/hooks";
import { withOwnItems } from "../forms/offers";
import { fieldsOf } from "../forms/schema";
import {
  acting,
  aiming,
  combatants,
  declareByClick,
  featDraft,
  hasArea,
  leftTo,
  may,
  nameOf,
  type Offer,
  offers,
  type Ruleset,
  type Schema,
  send,
  sendDeclarations,
  targetField,
  usualAttack,
} from "../session";
import { Button } from "../ui";
import { actInWords } from "./actInWords";
import { describeFeat, featSchema } from "./describe";
import { AimButton, FeatFields, OtherProblem } from "./FeatFields";
import { Odds } from "./Odds";
import { useAimedFeat } from "./useAimedFeat";
import { useOdds } from "./useOdds";
import "./turns.css";

function formOf({ feat, fields }: Offer, actor: string): Schema {
  const schema = withOwnItems(featSchema(feat.type), combatants.value[actor]?.sheet);
  const all = fieldsOf(schema);
  // A field that the offer names is asked for, whatever it depends on.
  const asked = fields?.flatMap((key) =>
    all.filter(([each]) => each === key).map(([, { "x-shown-with": _, ...field }]) => [key, field]),
  );
  return { ...schema, properties: Object.fromEntries(asked ?? all) };
}

const isChosen = (offer: Offer) => {
  const draft = featDraft.value;
  return draft !== null && draft.type === offer.feat.type && (draft.name ?? "") === (offer.feat.name ?? "");
};

/** What a combatant can do in a fight that goes turn by turn: in its turn, or as a reaction. */
export function TurnDock({ actor, rules }: { actor: string; rules: Ruleset }) {
  const [showsAll, setShowsAll] = useState(false);
  const all = offers.value ?? [];
  const hasTurn = may(actor, "take") || may(actor, "end_turn");
  const draft = featDraft.value;
  // A feat that is being made up in the form has a name of its own.
  const drafted = all.find(isChosen) ?? all.findLast((each) => each.feat.type === draft?.type);
  // With nothing drafted, the form sends an attack.
  const chosen = drafted ?? (hasTurn ? usualAttack.value : undefined);
  if (!hasTurn && all.every((each) => each.rare || each.why_not) && !combatants.value[actor]?.concealed)
    return null;

  const shown = all.filter((each) => showsAll || !each.rare || each === chosen || !hasTurn);
  const choose = (offer: Offer) => {
    const isAimed = hasArea(offer.feat) && offer.fields?.length !== 0;
    const isComplete = fieldsOf(formOf(offer, actor)).length === 0 && !("name" in offer.feat);
    featDraft.value = isComplete || offer === drafted ? null : offer.feat;
    aiming.value = isAimed && offer !== drafted && Boolean(combatants.value[actor]?.at);
    if (isComplete) void sendDeclarations("take", [{ combatant: actor, feat: offer.feat }]);
  };
  const relevant = (kind: string) => hasTurn || all.some((each) => each.cost === kind);

  return (
    <section class={`dock turn ${hasTurn ? "" : "settled"}`} aria-label={hasTurn ? "Turn" : "Reactions"}>
      <div class="dock-head">
        <h2 class="clip grow">{nameOf(actor)}</h2>
        <TurnButtons combatant={actor} />
      </div>
      <ul class="bare left" aria-label="What is left">
        {leftTo(actor)
          .filter(({ kind }) => relevant(kind))
          .map(({ kind, amount, words }) => (
            <li key={kind} class={amount > 0 ? "" : "spent"}>
              {words}
              {amount === 0 && kind !== "move" && <span class="sr-only">: used</span>}
            </li>
          ))}
      </ul>
      <div class="dock-body offers">
        <fieldset class="feat-types" aria-label="What to do">
          {shown.map((offer, index) => (
            <Button
              key={`${index} ${offer.label}`}
              small
              pressed={offer === chosen}
              disabled={Boolean(offer.why_not)}
              title={offer.why_not || [offer.cost, offer.hint].filter(Boolean).join(": ")}
              onClick={() => choose(offer)}
            >
              {offer.label}
              {offer.uses && <small aria-hidden="true">{offer.uses}</small>}
            </Button>
          ))}
          {shown.length < all.length && (
            <Button small kind="ghost" onClick={() => setShowsAll(true)}>
              More…
            </Button>
          )}
        </fieldset>
      </div>
      {chosen && <Chosen key={chosen.label} actor={actor} offer={chosen} rules={rules} />}
    </section>
  );
}

function TurnButtons({ combatant }: { combatant: string }) {
  const isHeld = acting.value.includes(combatant);
  return (
    <>
      {may(combatant, "delay") && (
        <Button
          small
          icon={Hourglass}
          label="Delay: let the next one go first"
          onClick={() => send({ type: "delay", combatant })}
        />
      )}
      {may(combatant, "play_turn") && (
        <Button
          small
          icon={Sparkles}
          label="Play this turn by itself"
          onClick={() => send({ type: "play_turn", combatant })}
        />
      )}
      {isHeld && may(combatant, "end_turn") && (
        <Button small icon={StepForward} onClick={() => send({ type: "end_turn", combatant })}>
          End turn
        </Button>
      )}
    </>
  );
}

function Chosen({ actor, offer, rules }: { actor: string; offer: Offer; rules: Ruleset }) {
  const aimed = useAimedFeat(actor);
  const { feat, declarationOf } = aimed;
  const form = formOf(offer, actor);
  const odds = useOdds(actor, feat);
  const submit = (event: Event) => {
    event.preventDefault();
    void declareByClick(declarationOf);
  };
  return (
    <form class="chosen-offer" data-feat={feat.type} aria-label="Feat" onSubmit={submit}>
      <div class="dock-body">
        <p class="hint">
          {offer.cost && <b>{offer.cost}</b>} {offer.hint || actInWords(offer.feat)}
        </p>
        <FeatFields {...{ actor, rules, form, aimed }} problem={odds.problem} />
      </div>
      <OtherProblem form={form} problem={odds.problem} />
      <Odds {...odds} />
      <div class="dock-foot">
        {targetField(feat.type) && offer.fields?.length !== 0 && <AimButton />}
        <Button kind="primary" class="grow" type="submit">
          {describeFeat(feat)}
        </Button>
      </div>
    </form>
  );
}
