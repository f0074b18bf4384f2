import type { CheckView } from "../session";
import { signed, sumOf } from "./terms";

/** One check, term by term and die by die. */
export function Sum({ check }: { check: CheckView }) {
  const terms = sumOf(check.terms, check.secret_terms);
  const against = sumOf(check.against, check.secret_against);
  const outcome = [check.total, check.verdict].filter(Boolean).join(": ");
  return (
    <div class="sum">
      <p class="sum-head">
        <span class="eyebrow">{check.name}</span> <b>{outcome}</b>
      </p>
      {(terms || against) && (
        <p>
          {terms}{" "}
          {against && (
            <>
              <em>against</em> {against}
            </>
          )}
        </p>
      )}
      {check.rolls.map((roll, index) => (
        <p key={index} class="sum-roll">
          <span class="muted">{roll.notation}: </span>
          {roll.faces.map((face, place) => (
            <span key={place} class={place < roll.entered ? "die real" : "die"}>
              {signed(face)}{" "}
            </span>
          ))}
          {roll.entered > 0 && (
            <span class="muted">
              {roll.entered < roll.faces.length && `first ${roll.entered} from `}real dice
            </span>
          )}
        </p>
      ))}
    </div>
  );
}
