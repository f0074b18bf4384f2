import { Dice5 } from "lucide-preact";
import { useRef } from "preact/hooks";
import { Button, useShortcut } from "../ui";
import { type NextAction, next } from "./next";

export function NextButton() {
  const { text, detail, icon: Icon, run, other, dice, urgent } = next.value;
  // By the button's words: the next step shows a moment before the last one's ack, and must work at once.
  const busy = useRef(new Set<string>()).current;
  const play = async (move: Pick<NextAction, "run"> | undefined, event: Event) => {
    // The server can answer between the clicks of a double click, and the second would play the step after.
    const repeated = event instanceof KeyboardEvent ? event.repeat : (event as MouseEvent).detail === 2;
    const words = next.peek().text;
    if (busy.has(words) || repeated) return;
    busy.add(words);
    await move?.run?.();
    busy.delete(words);
  };
  const group = "The round";
  useShortcut({ group, keys: ["n"], label: "Do what comes next", run: (event) => play(next.value, event) });
  useShortcut({
    group,
    keys: ["Shift+n"],
    label: "Do the other thing offered, such as the whole round",
    run: (event) => play(next.value.other, event),
  });

  return (
    <section class="next" aria-label="What comes next">
      <button
        type="button"
        class={`next-button ${run ? "ready" : ""} ${urgent ? "urgent" : ""}`}
        aria-disabled={!run}
        onClick={(event) => play({ run }, event)}
      >
        <Icon size={22} aria-hidden="true" />
        <span class="grow">
          <b class="clip">{text}</b>
          {detail && <span class="sr-only">: </span>}
          {detail && <small class="clip">{detail}</small>}
        </span>
      </button>
      {other && (
        <Button
          class="next-other"
          icon={other.icon}
          label={other.text}
          onClick={(event) => play(other, event)}
        >
          <span>{other.text}</span>
        </Button>
      )}
      {dice && (
        <Button icon={Dice5} label="Enter real dice" onClick={(event) => play({ run: dice }, event)} />
      )}
    </section>
  );
}
