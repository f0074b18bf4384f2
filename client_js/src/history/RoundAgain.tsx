import { Dices, Repeat2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { send } from "../session";
import { backToLive } from "../timeline/controls";
import { currentRound } from "../timeline/playback";
import { RoundPicker } from "../timeline/RoundPicker";
import { rounds } from "../timeline/state";
import { Dialog } from "../ui";

const DICE_CHOICES = [
  [false, Repeat2, "Same dice", "The same feats meet the same rolls. For another choice, or a misclick."],
  [true, Dices, "Fresh dice", "Everything is rolled anew, and the log tells the table so."],
] as const;

export function RoundAgain({ onClose }: { onClose(): void }) {
  const [to, setTo] = useState(currentRound()?.seq ?? 1);
  const round = rounds.value.find((each) => each.seq === to);
  const [busy, setBusy] = useState(false);
  const again = async (reroll: boolean) => {
    if (busy || !round) return;
    setBusy(true);
    const ack = await send({ type: "rewind", to, reroll });
    setBusy(false);
    if (!ack) return;
    backToLive();
    onClose();
  };
  return (
    <Dialog title={`Play ${round?.name.toLowerCase() ?? "a round"} again`} onClose={onClose}>
      <div class="row muted">
        Back to the start of <RoundPicker label="Round to play again" value={to} onChange={setTo} />
      </div>
      <div class="ways">
        {DICE_CHOICES.map(([reroll, Icon, name, meaning]) => (
          <button key={name} type="button" class="way" onClick={() => again(reroll)}>
            <Icon size={26} aria-hidden="true" />
            <b>{name}</b> <span class="hint">{meaning}</span>
          </button>
        ))}
      </div>
      <p class="hint">What has been played is kept as a branch, and Undo brings it back.</p>
    </Dialog>
  );
}
