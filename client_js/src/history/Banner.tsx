/** Says that what is on screen is not the present, and leads back. */
import { Cast, Check, GitBranch, History, Radio, Undo2, X } from "lucide-preact";
import { head, isGm, past, seats, send } from "../session";
import { backToLive, byViewer } from "../timeline/controls";
import { caption, interrupt, shownSeq } from "../timeline/navigation";
import { sharedBy, sharing } from "../timeline/sharedReplay";
import { branch, shownRoundName } from "../timeline/state";
import { corrected, pressUndo } from "../timeline/undo";
import { Button, toast } from "../ui";

async function playOn(): Promise<void> {
  interrupt();
  if (!(await send({ type: "rewind", to: shownSeq() }))) return;
  backToLive();
  toast("The fight goes on from here. The old line is kept under History, Branches.");
}

function Corrected() {
  const dismiss = () => {
    corrected.value = null;
  };
  return (
    <div class="notice corrected">
      <Check size={18} aria-hidden="true" />
      <span class="grow">The past is corrected.</span>
      <Button small icon={Undo2} onClick={() => pressUndo("undo")}>
        Undo it
      </Button>
      <Button small icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  );
}

export function Banner() {
  if (!past.value) return corrected.value === head.value ? <Corrected /> : null;
  const guide = seats.value[sharedBy.value ?? ""]?.name;
  const where = branch.value?.name ?? (guide ? `${guide} shows a replay` : "Looking back");
  const Icon = branch.value ? GitBranch : guide ? Cast : History;
  return (
    <div class="notice past-banner">
      <p class="past-where">
        <Icon size={17} aria-hidden="true" />
        <b class="clip">
          <bdi>{where}</bdi>
        </b>
        <span>{shownRoundName}</span>
      </p>
      <div class="past-actions">
        {isGm.value && !branch.value && (
          <Button
            small
            icon={Cast}
            pressed={sharing.value}
            onClick={byViewer(() => {
              sharing.value = !sharing.value;
            })}
          >
            Show everyone
          </Button>
        )}
        {isGm.value && (
          <Button small icon={GitBranch} onClick={playOn}>
            Play on from here
          </Button>
        )}
        <Button small class="to-live" icon={Radio} onClick={backToLive}>
          Back to live
        </Button>
      </div>
      <p class="past-caption">{caption}</p>
    </div>
  );
}
