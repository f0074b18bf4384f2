import { useComputed } from "@preact/signals";
import {
  Archive,
  Camera,
  ChartBarBig,
  Clapperboard,
  CopyPlus,
  Dices,
  FileText,
  FileVideo,
  GitBranch,
  History,
  LibraryBig,
  Link,
  PencilLine,
  Play,
  Scissors,
  Video,
} from "lucide-preact";
import { openActions } from "../corrections/open";
import { download, isGm, live, Rejected, showError } from "../session";
import { byViewer } from "../timeline/controls";
import { copyMomentLink } from "../timeline/momentLink";
import { playFight, playRound } from "../timeline/playback";
import { type Shot, shooting } from "../timeline/posting";
import { branch, rounds } from "../timeline/state";
import { Menu, MenuItem, toast } from "../ui";
import {
  openBranches,
  openCopyFight,
  openEarlierFights,
  openForecast,
  openPassOn,
  openRoundAgain,
} from "./open";

const downloads = () =>
  import("./downloads").catch(() =>
    Promise.reject(new Rejected("unavailable", "The server cannot be reached.")),
  );

async function downloadWholeReplay(): Promise<void> {
  toast("Making the replay…", "info", "replay");
  try {
    await (await downloads()).downloadReplay();
    toast("The replay is ready.", "info", "replay");
  } catch (error) {
    showError(error);
    if (error instanceof Rejected && error.code === "too_large") openPassOn();
  }
}

const downloadRecap = () =>
  downloads()
    .then((each) => each.downloadRecap())
    .catch(showError);
const downloadShot = (kind: Shot) => () => downloads().then((each) => each.downloadShot(kind), showError);

export function HistoryMenu() {
  const early = useComputed(() => rounds.value.length === 0).value;
  const begun = useComputed(() => live.value.next.begun || rounds.value.length > 0).value;
  return (
    <Menu icon={History} label="History" kind="ghost" class="history-menu" text={<span>History</span>}>
      <MenuItem icon={Play} disabled={early} onClick={byViewer(playRound)}>
        Replay the round
      </MenuItem>
      <MenuItem icon={Clapperboard} disabled={early} onClick={byViewer(playFight)}>
        Replay the whole fight
      </MenuItem>
      <MenuItem icon={LibraryBig} onClick={openEarlierFights}>
        Earlier fights…
      </MenuItem>
      {isGm.value && (
        <>
          <hr />
          <MenuItem icon={Dices} disabled={early} onClick={openRoundAgain}>
            Play this round again…
          </MenuItem>
          <MenuItem icon={PencilLine} onClick={openActions}>
            Correct the past…
          </MenuItem>
          <MenuItem icon={GitBranch} onClick={openBranches}>
            Branches…
          </MenuItem>
          <MenuItem icon={ChartBarBig} onClick={openForecast}>
            Forecast from here…
          </MenuItem>
          <MenuItem icon={CopyPlus} onClick={openCopyFight}>
            Copy into a new fight…
          </MenuItem>
          <MenuItem
            icon={Archive}
            onClick={() => download("api/table/export", `${live.peek().name}.fraylog`)}
          >
            Export the whole fight
          </MenuItem>
        </>
      )}
      <hr />
      <MenuItem icon={Link} disabled={!begun || !!branch.value} onClick={copyMomentLink}>
        Copy a link to this moment
      </MenuItem>
      <MenuItem icon={Camera} disabled={!begun || shooting.value} onClick={downloadShot("picture")}>
        Save a picture of this moment
      </MenuItem>
      <MenuItem icon={Video} disabled={early || shooting.value} onClick={downloadShot("clip")}>
        Save a clip of this round
      </MenuItem>
      <MenuItem icon={FileVideo} disabled={!begun} onClick={downloadWholeReplay}>
        Download a replay
      </MenuItem>
      <MenuItem icon={FileText} onClick={downloadRecap}>
        Download a recap
      </MenuItem>
      <MenuItem icon={Scissors} disabled={!begun} onClick={openPassOn}>
        {isGm.value ? "Choose a stretch, or tell all…" : "Choose a stretch…"}
      </MenuItem>
    </Menu>
  );
}
