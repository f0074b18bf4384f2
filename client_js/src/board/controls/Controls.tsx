/** The buttons and bars that lie over the board. */
import {
  BrickWall,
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
import { useLayoutEffect, useRef } from "preact/hooks";
import { board, canAct, hasBegun, isGm, isSeated, needsWay } from "../../session";
import { Button, lazy, opener } from "../../ui";
import { dropHint } from "../input/drops";
import { TOOL_KEYS } from "../input/keys";
import { pickMap } from "../maps/open";
import { chosenDoor } from "../model/doors";
import { following, keepFraming, showBoard, showFight, zoomBy } from "../model/framing";
import { lookHere } from "../model/signals";
import { chosenTool, tool, tools } from "../model/state";
import { SelectionBar } from "./SelectionBar";
import { SightBar } from "./SightBar";
import { ToolOptions } from "./ToolOptions";
import { Tray } from "./Tray";

const openSettings = opener(async () => (await import("./BoardSettings")).Settings);
const DoorBar = lazy(async () => (await import("./DoorBar")).DoorBar);

type Listed = keyof typeof TOOL_KEYS;

const ICONS: Record<Listed, LucideIcon> = {
  select: MousePointer2,
  ruler: Ruler,
  ping: Radio,
  draw: Pencil,
  fog: CloudFog,
  walls: BrickWall,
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
      {isGm.value && canAct.value && <Button icon={MapIcon} label="Map and grid" onClick={openSettings} />}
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
  const isBare = isGm.value && canAct.value && !hasBegun.value && !board.value.map && !needsWay.value;
  if (!isBare) return null;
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

const OPTIONS_BOTTOM = "--board-options-bottom";

/** Tells the page's styles how far down the tool's options reach, so that notices can lie below them. */
function useReportedBottom() {
  const options = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = options.current;
    if (!element) return;
    const report = () =>
      document.body.style.setProperty(OPTIONS_BOTTOM, `${element.offsetTop + element.offsetHeight}px`);
    const observer = new ResizeObserver(report);
    observer.observe(element);
    return () => {
      observer.disconnect();
      document.body.style.removeProperty(OPTIONS_BOTTOM);
    };
  }, []);
  return options;
}

export function Controls({ surface }: { surface: RefObject<HTMLElement | null> }) {
  const options = useReportedBottom();
  return (
    <>
      <div class="board-top">
        <Toolbar onPick={() => surface.current?.focus()} />
        <div ref={options} class="board-options">
          <ToolOptions />
          {tool.value === "select" && <MapOffer />}
          {tool.value === "select" && <SightBar />}
        </div>
        <CameraBar />
      </div>
      <div class="board-bottom">
        {chosenDoor.value && <DoorBar />}
        <SelectionBar />
        <Tray surface={surface} />
      </div>
      <DropHint />
    </>
  );
}
