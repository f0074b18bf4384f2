import { Flag, Footprints, Skull } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { type CombatantView, initials, pictureUrl, sideColour } from "../session";
import "./avatar.css";

export function Avatar({ of }: { of: CombatantView }) {
  const [url, setUrl] = useState("");
  useEffect(() => {
    let wanted = true;
    setUrl("");
    // Without its picture, a token still has its initials.
    if (of.picture)
      pictureUrl(of.picture).then(
        (found) => wanted && setUrl(found),
        () => {},
      );
    return () => {
      wanted = false;
    };
  }, [of.picture]);
  const Out = of.status === "fled" ? Footprints : of.status === "surrendered" ? Flag : Skull;
  return (
    <span
      class={of.out ? "avatar out" : "avatar"}
      style={{ "--side": sideColour(of.side) }}
      aria-hidden="true"
    >
      {of.out ? <Out size={17} /> : url ? <img src={url} alt="" /> : initials(of.name)}
    </span>
  );
}

// For those who are told only a word, the middle of what it can mean.
const GUESSED_VIGOUR = { unhurt: 100, hurt: 75, "badly hurt": 38, "near collapse": 13, out: 0 };

export function HealthBar({ of }: { of: CombatantView }) {
  const vigour = of.out ? 0 : (of.vigour ?? GUESSED_VIGOUR[of.health]);
  return (
    <span class="health-bar" data-health={of.health}>
      <i style={{ width: `${vigour}%` }} />
    </span>
  );
}
