/** The buttons and bars that lie over the board. */
import {
  CloudFog,
  Expand,
  ImagePlus,
  type LucideIcon,
  Map as MapIcon,
  Minus,
  MousePointer2,
  Pencil,
  Plus,
  Radio,
  Ruler,
  Scan,
  ScanEye,
  Video,
} from "lucide-preact";
import type { RefObject } from "preact";
import { board, canAct, hasBegun, isGm, isSeated } from "../../session";
import { Button, openDialog } from "../../ui";
import { dropHint } from "../input/drops";
import { TOOL_KEYS } from "../input/keys";
import { pickMap } from "../maps/MapDialog";
import { following, keepFraming, showBoard, showFight, zoomBy } from "../model/framing";
import { lookHere } from "../model/signals";
import { chosenTool, tool, tools } from "../model/state";
import { Settings } from "./BoardSettings";
import { SelectionBar } from "./SelectionBar";
import { ToolOptions } from "./ToolOptions";
import { Tray } from "./Tray";

type Listed = keyof typeof TOOL_KEYS;

const ICONS: Record<Listed, LucideIcon> = {
  select: MousePointer2,
  ruler: Ruler,
  ping: Radio,
  draw: Pencil,
  fog: CloudFog,
};

function Toolbar({ onPick }: { onPick(): void }) {
  const listed = (Object.keys(ICONS) as Listed[]).filter((name) => tools.value.includes(name));
  return (
    <div class="board-bar board-tools" role="toolbar" aria-label="Board tools">
      {listed.map((name) => (
        <Button
          key={name}
          icon={ICONS[name]}
          label={TOOL_KEYS[name].label}
          title={`${TOOL_KEYS[name].label} (${TOOL_KEYS[name].key.toUpperCase()})`}
          pressed={tool.value === name}
          onClick={(event) => {
            chosenTool.value = tool.value === name ? "select" : name;
            // After a click, Space and Escape are meant for the board. A keyboard keeps its place.
            if (event.detail > 0) onPick();
          }}
        />
      ))}
      {isGm.value && <hr />}
      {isGm.value && (
        <Button icon={ScanEye} label="Look here: bring everyone to your view" onClick={lookHere} />
      )}
      {isGm.value && canAct.value && (
        <Button
          icon={MapIcon}
          label="Map and grid"
          onClick={() => openDialog((close) => <Settings onClose={close} />)}
        />
      )}
    </div>
  );
}

function CameraBar() {
  const leaving = (show: () => void) => () => {
    following.value = false;
    keepFraming();
    show();
  };
  return (
    <div class="board-bar board-camera" role="toolbar" aria-label="Camera">
      {!isSeated.value && (
        <Button
          small
          icon={Video}
          kind="ghost"
          pressed={following.value}
          onClick={() => {
            following.value = !following.value;
          }}
        >
          Follow
        </Button>
      )}
      <Button small class="board-zoom" icon={Minus} label="Zoom out" onClick={() => zoomBy(1 / 1.3)} />
      <Button small class="board-zoom" icon={Plus} label="Zoom in" onClick={() => zoomBy(1.3)} />
      <Button small icon={Scan} label="Show the whole fight" onClick={leaving(showFight)} />
      <Button small icon={Expand} label="Show the whole board" onClick={leaving(showBoard)} />
    </div>
  );
}

function MapOffer() {
  const isBare = isGm.value && canAct.value && !hasBegun.value && !board.value.map;
  if (!isBare || tool.value !== "select") return null;
  return (
    <div class="board-bar board-offer">
      <Button small kind="ghost" icon={ImagePlus} onClick={pickMap}>
        Choose a map, or drop one here
      </Button>
    </div>
  );
}

function DropHint() {
  return dropHint.value ? (
    <div class="board-drop">
      <strong class="board-bar">{dropHint.value}</strong>
    </div>
  ) : null;
}

export function Controls({ surface }: { surface: RefObject<HTMLElement | null> }) {
  return (
    <>
      <div class="board-top">
        <Toolbar onPick={() => surface.current?.focus()} />
        <div class="board-options">
          <ToolOptions />
          <MapOffer />
        </div>
        <CameraBar />
      </div>
      <div class="board-bottom">
        <SelectionBar />
        <Tray surface={surface} />
      </div>
      <DropHint />
    </>
  );
}
