import { useMemo, useState } from "preact/hooks";
import { LogCard } from "../log/LogCard";
import { past, type Recording } from "../session";
import { Button } from "../ui";
import "../log/log.css";

const CARDS_AT_ONCE = 100;

/** The log up to the frame on screen. */
export function CardsSoFar({ recording }: { recording: Recording }) {
  const cards = useMemo(() => recording.frames.flatMap((frame) => frame.cards ?? []), [recording]);
  const [most, setMost] = useState(CARDS_AT_ONCE);
  const upTo = past.value?.seq ?? Infinity;
  const end = cards.findLastIndex((card) => card.seq <= upTo) + 1;
  const start = Math.max(0, end - most);
  return (
    <section class="log" aria-label="Log">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="log-scroll" tabIndex={0}>
        <div class="log-cards">
          {start > 0 && (
            <div class="log-earlier">
              <Button small kind="ghost" onClick={() => setMost(2 * most)}>
                Show earlier
              </Button>
            </div>
          )}
          {cards.slice(start, end).map((card, index) => (
            <LogCard key={start + index} card={card} />
          ))}
        </div>
      </div>
    </section>
  );
}
