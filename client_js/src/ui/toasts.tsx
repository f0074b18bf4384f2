import { signal } from "@preact/signals";
import { CircleAlert, Info } from "lucide-preact";
import { createRef } from "preact";

const SHOWN_MS = { info: 4000, error: 7000 };

type Tone = keyof typeof SHOWN_MS;

const shown = signal<{ text: string; tone: Tone; subject: string }[]>([]);
const tray = createRef<HTMLDivElement>();

/** Puts the tray above every open dialog. */
export function raiseToasts(): void {
  tray.current?.togglePopover(false);
  tray.current?.togglePopover(true);
}

/** A toast takes the place of an earlier one with the same `subject`. */
export function toast(text: string, tone: Tone = "info", subject = text): void {
  const added = { text, tone, subject };
  shown.value = [
    ...shown
      .peek()
      .filter((each) => each.subject !== subject)
      .slice(-2),
    added,
  ];
  raiseToasts();
  setTimeout(() => {
    shown.value = shown.value.filter((each) => each !== added);
  }, SHOWN_MS[tone]);
}

export function Toasts() {
  return (
    <div ref={tray} class="toasts" popover="manual">
      {shown.value.map(({ text, tone }) => (
        <p key={text} class={`toast ${tone}`} role="alert">
          {tone === "error" ? (
            <CircleAlert size={18} aria-hidden="true" />
          ) : (
            <Info size={18} aria-hidden="true" />
          )}
          {text}
        </p>
      ))}
    </div>
  );
}
