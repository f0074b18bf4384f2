import { untracked } from "@preact/signals";
import {
  Ban,
  Check,
  ChevronDown,
  Dices,
  Gavel,
  History,
  Info,
  type LucideIcon,
  Shield,
  Skull,
  Sparkles,
  Swords,
  UserRound,
  X,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { CorrectButton } from "../corrections/CorrectButton";
import { CheckDetails } from "../dice/CheckDetails";
import { type Card, type CardKind, live, sideColour } from "../session";
import { ApplyRoll, amountOn } from "./ApplyRoll";
import { Speaker } from "./Speaker";

const BY_RESULT: Record<NonNullable<Card["result"]>, LucideIcon> = {
  hit: Swords,
  miss: Shield,
  success: Check,
  failure: X,
  done: Sparkles,
  aborted: Ban,
};
const BY_KIND: Partial<Record<CardKind, LucideIcon>> = {
  initiative: Dices,
  fall: Skull,
  override: Gavel,
  roster: UserRound,
  history: History,
  table: Info,
  chat: Dices,
};

/** The log is anchored at its foot, so a card grows upward as it opens and its sentence could leave the screen. */
const keepInSight = (card: HTMLElement | null) => card?.scrollIntoView({ block: "nearest" });

export function LogCard({ card }: { card: Card }) {
  const [open, setOpen] = useState(false);
  const { kind, checks, speaker, whisper_to } = card;
  const text = card.undone ? (
    <>
      <span class="sr-only">Undone: </span>
      <s>{card.text}</s>
    </>
  ) : (
    card.text
  );
  if (kind === "round") return <h3 class={card.undone ? "log-round undone" : "log-round"}>{text}</h3>;

  // `peek` does not subscribe, so a patch does not wake each of thousands of cards.
  const side = live.peek().combatants[card.actor ?? ""]?.side;
  const Icon = speaker && !checks ? null : (BY_KIND[kind] ?? BY_RESULT[card.result ?? "hit"]);
  const classes = [
    "card",
    `is-${kind}`,
    card.result && `is-${card.result}`,
    card.undone && "undone",
    card.line && "is-line",
    whisper_to && "whisper",
  ]
    .filter(Boolean)
    .join(" ");
  const style = side && kind === "feat" ? { "--side": untracked(() => sideColour(side)) } : undefined;
  const amount = amountOn(card);
  const line = (
    <>
      {Icon && <Icon class="card-icon" size={16} aria-hidden="true" />}
      <span class="card-text">
        <Speaker card={card} />
        {speaker ? <bdi>{text}</bdi> : text}
        {card.reading && <span class="card-reading hint"> {card.reading}</span>}
      </span>
    </>
  );
  return (
    <div ref={open ? keepInSight : null} class={classes} style={style}>
      {checks?.length ? (
        <button type="button" class="card-line" aria-expanded={open} onClick={() => setOpen(!open)}>
          {line}
          <ChevronDown class="card-more" size={15} aria-hidden="true" />
        </button>
      ) : (
        <p class="card-line">{line}</p>
      )}
      <CorrectButton card={card} />
      {amount > 0 && <ApplyRoll amount={amount} />}
      {open && checks?.map((check, index) => <CheckDetails key={index} check={check} />)}
    </div>
  );
}
