import { useState } from "preact/hooks";
import type { Card } from "../session";
import { LogCard } from "./LogCard";

export function Fold({ cards }: { cards: Card[] }) {
  const [open, setOpen] = useState(false);
  const undone = cards.filter((card) => card.undone).length;
  return (
    <details class="log-fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {undone > 0
          ? `${undone} undone ${undone > 1 ? "cards" : "card"}`
          : `${cards.length} more steps in time`}
      </summary>
      {open && cards.map((card, index) => <LogCard key={index} card={card} />)}
    </details>
  );
}
