import { Fragment } from "preact";
import { CheckDetails } from "../dice/CheckDetails";
import type { Card, CardChange } from "../session";
import { roundName } from "../timeline/line";

const figuresOf = (card: Card) => JSON.stringify([card.checks, card.blows]);

function remarkOn({ before, after }: CardChange): string {
  if (!before) return "new";
  if (!after) return "no longer happens";
  if (before.text !== after.text) return "";
  return figuresOf(before) === figuresOf(after) ? "at another point" : "other figures";
}

function Figures({ title, card }: { title: string; card: Card | null }) {
  if (!card?.checks?.length) return null;
  return (
    <div>
      <p class="eyebrow">{title}</p>
      {card.checks.map((check, index) => (
        <CheckDetails key={index} check={check} />
      ))}
    </div>
  );
}

function Change(change: CardChange) {
  const { before, after } = change;
  const remark = remarkOn(change);
  const words = (
    <>
      {before && before.text !== after?.text && <del>{before.text}</del>} {after && <ins>{after.text}</ins>}{" "}
      {remark && <small class="muted">({remark})</small>}
    </>
  );
  if (!before?.checks?.length && !after?.checks?.length) return <p class="card-change">{words}</p>;
  return (
    <details class="card-change">
      <summary>{words}</summary>
      <div class="before-and-after">
        <Figures title="Before" card={before} />
        <Figures title="After" card={after} />
      </div>
    </details>
  );
}

/** Each card that a correction changes, as it was and as it will be, under its round. */
export function CardChanges({ changes, more }: { changes: CardChange[]; more: number }) {
  const rounds = changes.map(({ before, after }) => roundName((after ?? before) as Card));
  return (
    <section class="consequences changes" aria-label="Changes">
      {changes.map((change, index) => (
        <Fragment key={index}>
          {rounds[index] !== rounds[index - 1] && <h3 class="eyebrow">{rounds[index]}</h3>}
          <Change {...change} />
        </Fragment>
      ))}
      {changes.length === 0 && <p>No card in the log changes.</p>}
      {more > 0 && <p class="muted">And {more} more.</p>}
    </section>
  );
}
