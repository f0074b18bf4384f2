/** The tabs by which a narrow screen shows one panel at a time. */
import { useSignal } from "@preact/signals";
import { Map as MapIcon, ScrollText, Swords, UserRound } from "lucide-preact";
import { type Card, onLiveCards, seat, seats } from "../session";
import { tab, useWhileMounted } from "../ui";

const TABS = [
  ["board", "Board", MapIcon],
  ["fight", "Fight", Swords],
  ["sheet", "Sheet", UserRound],
  ["log", "Log", ScrollText],
] as const;

/** Counts what others have said since the log was last open. */
function Unread() {
  const unread = useSignal<Card[]>([]);
  useWhileMounted(() => [
    onLiveCards((cards) => {
      const own = seats.peek()[seat.peek() ?? ""]?.name;
      const heard = cards.filter((card) => card.speaker && card.speaker !== own);
      if (heard.length > 0 && tab.peek() !== "log") unread.value = [...unread.peek(), ...heard];
    }),
    tab.subscribe((shown) => {
      if (shown === "log") unread.value = [];
    }),
  ]);
  const count = unread.value.length;
  const isPrivate = unread.value.some((card) => card.whisper_to);
  return count === 0 ? null : (
    <span
      id="unread"
      class={isPrivate ? "badge whisper" : "badge"}
      role="img"
      aria-label={`${count} unread${isPrivate ? ", with a whisper" : ""}`}
    >
      {count}
    </span>
  );
}

export function Tabs() {
  return (
    <nav class="tabs" aria-label="Panels">
      {TABS.map(([key, label, Icon]) => (
        <button
          key={key}
          type="button"
          aria-label={label}
          aria-describedby={key === "log" ? "unread" : undefined}
          aria-current={tab.value === key}
          onClick={() => {
            tab.value = key;
          }}
        >
          <Icon size={20} aria-hidden="true" />
          {label}
          {key === "log" && <Unread />}
        </button>
      ))}
    </nav>
  );
}
