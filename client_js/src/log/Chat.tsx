import { SendHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { isGm, seat, seats, send } from "../session";
import { Button, focusPanel, useShortcut } from "../ui";

/** Gives the keys back to the table's shortcuts. What was typed stays. */
function leaveOnEscape(event: KeyboardEvent): void {
  if (event.key === "Escape" && !event.isComposing) focusPanel("log", ".log-scroll");
}

export function Chat({ onSent }: { onSent(): void }) {
  const [text, setText] = useState("");
  const [to, setTo] = useState("");
  useShortcut({
    group: "The table",
    keys: ["/"],
    label: "Chat",
    run: () => focusPanel("log", ".chat-box input"),
  });
  const others = Object.entries(seats.value).filter(([id]) => id !== seat.value);
  const submit = async (event: Event) => {
    event.preventDefault();
    if (!text.trim()) return;
    setText("");
    onSent();
    // A refused line comes back, so that it need not be typed again.
    if (!(await send({ type: "say", text: text.trim(), to: to || null }))) setText((typed) => typed || text);
  };
  return (
    <form class={to ? "chat-box whisper" : "chat-box"} onSubmit={submit}>
      {(others.length > 0 || to || isGm.value) && (
        <select aria-label="Who hears it" value={to} onChange={(event) => setTo(event.currentTarget.value)}>
          <option value="">To all</option>
          {isGm.value && <option value={seat.value ?? ""}>In secret</option>}
          {others.map(([id, { name }]) => (
            <option key={id} value={id}>
              To {name}
            </option>
          ))}
        </select>
      )}
      <input
        aria-label="Message"
        placeholder={to === seat.value ? "/roll 2d6 in secret" : to ? "Whisper" : "Chat, or /roll 2d6"}
        title="/roll 2d6 rolls for all to see, /gmroll 2d6 for the GM alone, and /w NAME whispers."
        autocomplete="off"
        dir="auto"
        maxLength={4000}
        value={text}
        onKeyDown={leaveOnEscape}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <Button icon={SendHorizontal} label="Send" type="submit" />
    </form>
  );
}
