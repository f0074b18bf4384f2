/** Undone cards, and the lines that tell of undoing them, fold away so that the live blows stay in sight. */
import type { Card } from "../protocol/types.gen";

export const isFoldable = (card: Card | undefined) =>
  Boolean(card && (card.undone || card.kind === "history"));

/** The heading of a round in which the fight ended before anything happened. */
const isEmptyRound = (card: Card, next: Card | undefined) =>
  [card, next].every((each) => each?.kind === "round" && !each.undone) &&
  card.round > 1 &&
  card.round === next?.round;

/** The cards in order, with each run of foldable ones as a list. A run's last line that still holds stays out. */
export function foldRuns(cards: Card[]): (Card | Card[])[] {
  const items: (Card | Card[])[] = [];
  for (const [index, card] of cards.entries()) {
    if (isEmptyRound(card, cards[index + 1])) continue;
    const last = items.at(-1);
    const staysOut = !card.undone && !isFoldable(cards[index + 1]);
    if (!isFoldable(card) || staysOut) items.push(card);
    else if (Array.isArray(last)) last.push(card);
    else items.push([card]);
  }
  // A single line that still holds takes no more room than its fold would.
  return items.map((item) =>
    Array.isArray(item) && !item[1] && item[0] && !item[0].undone ? item[0] : item,
  );
}
