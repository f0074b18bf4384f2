import type { CheckView, RollView, TermView } from "../session";
import { withMinus, withSign } from "./signs";
import "./dice.css";

export function Dice({ notation, faces, entered }: RollView) {
  return (
    <p class="sum-roll">
      <span class="muted">{notation}: </span>
      {faces.map((face, place) => (
        <span key={place} class={place < entered ? "die real" : "die"}>
          {withMinus(face)}{" "}
        </span>
      ))}
      {entered > 0 && (
        <span class="muted">{entered < faces.length && `first ${entered} from `}real dice</span>
      )}
    </p>
  );
}

/** One side of a check, as a column of figures. */
function Terms({ terms, secret, totalled }: { terms: TermView[]; secret: boolean; totalled: boolean }) {
  const lines = terms.map(({ label, value }, index) => [
    label,
    index === 0 ? withMinus(value) : withSign(value),
  ]);
  if (secret) lines.push(["something secret", "?"]);
  if (lines.length === 0) return null;
  return (
    <dl class="sum-terms">
      {lines.map(([label, figure], index) => (
        <div key={index}>
          <dt>{label}</dt> <dd>{figure}</dd>
        </div>
      ))}
      {totalled && !secret && terms.length > 1 && (
        <div class="sum-total">
          <dt>in all</dt> <dd>{withMinus(terms.reduce((sum, term) => sum + term.value, 0))}</dd>
        </div>
      )}
    </dl>
  );
}

/** One check, die by die and term by term. */
export function CheckDetails({ check }: { check: CheckView }) {
  const opposed = check.against.length > 0 || check.secret_against;
  return (
    <div class="sum">
      <p class="sum-head">
        <span class="eyebrow">{check.name}</span>{" "}
        <b>{[check.total.replace(/^-/, "−"), check.verdict].filter(Boolean).join(": ")}</b>
      </p>
      {check.note && <p class="hint">{check.note}</p>}
      {check.rolls.map((roll, index) => (
        <Dice key={index} {...roll} />
      ))}
      <Terms terms={check.terms} secret={check.secret_terms} totalled={opposed} />
      {opposed && <em>against</em>}
      <Terms terms={check.against} secret={check.secret_against} totalled />
    </div>
  );
}
