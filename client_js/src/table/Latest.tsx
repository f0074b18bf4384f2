import { pages } from "../log/feed";
import { Speaker } from "../log/Speaker";
import { past } from "../session";
import { tab } from "../ui";

/** The log's last line, for a screen too narrow to show the log beside the board. */
export function Latest() {
  const cards = pages.value.slice(-2).flatMap((page) => page.cards);
  const card = past.value ? null : cards.findLast((each) => each.kind !== "round" && !each.undone);
  if (!card) return null;
  return (
    <button
      type="button"
      class="latest"
      title="Open the log"
      onClick={() => {
        tab.value = "log";
      }}
    >
      <span class="clip">
        <Speaker card={card} />
        {card.text}
      </span>
    </button>
  );
}
