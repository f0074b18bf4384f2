import { Lock } from "lucide-preact";
import type { Card } from "../session";

/** Who said a line of chat and, if it is private, to whom. */
export function Speaker({ card: { speaker, whisper_to } }: { card: Card }) {
  if (!speaker) return null;
  return (
    <b class={whisper_to ? "speaker private" : "speaker"}>
      <bdi>{speaker}</bdi>
      {whisper_to && (
        <small>
          {" "}
          <Lock size={12} aria-hidden="true" /> whispers to <bdi>{whisper_to}</bdi>
        </small>
      )}{" "}
    </b>
  );
}
