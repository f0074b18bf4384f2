import { Crown, Lock } from "lucide-preact";
import type { Card } from "../session";
import "./log.css";

/** Who said a line of chat and, if it is private, to whom. No name can imitate the GM's mark. */
export function Speaker({ card: { speaker, whisper_to, from_gm } }: { card: Card }) {
  if (!speaker) return null;
  return (
    <b class={whisper_to ? "speaker private" : "speaker"}>
      <bdi class={from_gm ? "from-gm" : undefined}>
        {from_gm && <Crown size={13} role="img" aria-label="runs the game" />}
        {speaker}
      </bdi>
      {whisper_to && (
        <small>
          {" "}
          <Lock size={12} aria-hidden="true" />{" "}
          {whisper_to === speaker ? (
            "in secret"
          ) : (
            <>
              whispers to <bdi>{whisper_to}</bdi>
            </>
          )}
        </small>
      )}{" "}
    </b>
  );
}
