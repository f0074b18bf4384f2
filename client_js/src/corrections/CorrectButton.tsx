import { PencilLine } from "lucide-preact";
import { type Card, type CardKind, isGm } from "../session";
import { Button } from "../ui";
import { openCorrection } from "./open";

const CORRECTABLE: CardKind[] = ["feat", "fall", "initiative", "override", "roster"];

/** The GM's pencil on a card in the log. */
export function CorrectButton({ card }: { card: Card }) {
  if (!isGm.value || card.undone || card.seq === 1 || !CORRECTABLE.includes(card.kind)) return null;
  return (
    <Button
      small
      class="card-correct"
      icon={PencilLine}
      label="Correct this"
      onClick={() => openCorrection(card.seq, card.actor)}
    />
  );
}
