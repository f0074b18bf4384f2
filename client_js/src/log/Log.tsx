import { ArrowDown, Clock } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Card, isSeated, past, pending } from "../session";
import { Button } from "../ui";
import { Chat } from "./Chat";
import { Fold } from "./Fold";
import { before, follow, type Page, pages, readEarlier } from "./feed";
import { LogCard } from "./LogCard";
import { foldRuns } from "./runs";
import "./log.css";

const AWAY_PX = 200;
// A moment further back than this is not worth reading the whole log for, unless asked.
const FOLLOWED_ENTRIES = 2000;

/** A page gains cards one at a time, and those that it has are not drawn again. */
function MemoisedCard({ card }: { card: Card }) {
  return useMemo(() => <LogCard card={card} />, [card]);
}

function CardPage({ page, upTo }: { page: Page; upTo: number }) {
  const count = page.cards.findLastIndex((card) => card.seq <= upTo) + 1;
  return useMemo(
    () =>
      count > 0 && (
        <div class="log-page">
          {foldRuns(page.cards.slice(0, count)).map((item, index) =>
            Array.isArray(item) ? (
              <Fold key={index} cards={item} />
            ) : (
              <MemoisedCard key={index} card={item} />
            ),
          )}
        </div>
      ),
    [page, count],
  );
}

function Earlier({ from }: { from: number }) {
  const ref = useRef<HTMLDivElement>(null);
  const near = !past.value || past.value.seq > from - FOLLOWED_ENTRIES;
  useEffect(() => {
    if (!near || !ref.current) return;
    const root = ref.current.closest(".log-scroll");
    const watcher = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && readEarlier(), {
      root,
      rootMargin: "400px",
    });
    watcher.observe(ref.current);
    return () => watcher.disconnect();
  }, [from, near, pages.value[0]]);
  return (
    <div ref={ref} class="log-earlier">
      <Button small kind="ghost" onClick={readEarlier}>
        Show earlier
      </Button>
    </div>
  );
}

function PendingLines() {
  return pending.value.map(
    ({ id, command }) =>
      command.type === "say" && (
        <div key={id} class="card pending">
          <p class="card-line">
            <Clock class="card-icon" size={16} aria-hidden="true" />
            <span class="card-text">
              <bdi>{command.text}</bdi> <small>(waiting to be sent)</small>
            </span>
          </p>
        </div>
      ),
  );
}

export function Log() {
  const scroller = useRef<HTMLDivElement>(null);
  const [away, setAway] = useState(false);
  useEffect(follow, []);
  const upTo = past.value?.seq ?? Infinity;
  // The scroller runs bottom to top, so 0 is the newest card and earlier pages push nothing aside.
  const toNewest = () => scroller.current?.scrollTo({ top: 0 });
  return (
    <section class="log" aria-label="Log">
      <div
        ref={scroller}
        class="log-scroll"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={(event) => setAway(event.currentTarget.scrollTop < -AWAY_PX)}
      >
        <div class="log-cards">
          {before.value !== null && <Earlier from={before.value} />}
          {pages.value.map((page) => (
            <CardPage key={page.key} page={page} upTo={upTo} />
          ))}
          <PendingLines />
          {pages.value.length === 0 && before.value === null && (
            <p class="empty">Every blow will be told here, with its dice.</p>
          )}
        </div>
      </div>
      {away && (
        <Button small class="log-newest" icon={ArrowDown} onClick={toNewest}>
          Newest
        </Button>
      )}
      {isSeated.value && <Chat onSent={toNewest} />}
    </section>
  );
}
