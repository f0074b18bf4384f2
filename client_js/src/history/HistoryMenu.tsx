import { useComputed } from "@preact/signals";
import {
  Archive,
  ChartBarBig,
  Clapperboard,
  CopyPlus,
  Dices,
  FileText,
  GitBranch,
  History,
  Link,
  PencilLine,
  Play,
} from "lucide-preact";
import { openActions } from "../corrections/open";
import { ask, download, isGm, live, showError } from "../session";
import { byViewer } from "../timeline/controls";
import { copyMomentLink } from "../timeline/momentLink";
import { playFight, playRound } from "../timeline/playback";
import { branch, rounds } from "../timeline/state";
import { Menu, MenuItem, saveFile } from "../ui";
import { openBranches, openCopyFight, openForecast, openRoundAgain } from "./open";

async function downloadRecap(): Promise<void> {
  const recap = await ask({ type: "recap", tip: branch.peek()?.tip }).catch(showError);
  if (recap !== null) saveFile(new Blob([recap], { type: "text/markdown" }), `${live.peek().name} recap.md`);
}

export function HistoryMenu() {
  const early = useComputed(() => rounds.value.length === 0).value;
  return (
    <Menu icon={History} label="History" kind="ghost" class="history-menu" text={<span>History</span>}>
      <MenuItem icon={Play} disabled={early} onClick={byViewer(playRound)}>
        Replay the round
      </MenuItem>
      <MenuItem icon={Clapperboard} disabled={early} onClick={byViewer(playFight)}>
        Replay the whole fight
      </MenuItem>
      <MenuItem icon={Link} disabled={early || !!branch.value} onClick={copyMomentLink}>
        Copy a link to this moment
      </MenuItem>
      <hr />
      {isGm.value && (
        <>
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
          <hr />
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
      <MenuItem icon={FileText} onClick={downloadRecap}>
        Download a recap
      </MenuItem>
    </Menu>
  );
}
