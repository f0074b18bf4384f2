/** The battle board: three canvases, and the controls that lie over them. */
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { encounter, onPlayCards } from "../session";
import { Controls } from "./controls/Controls";
import { listenToDrops } from "./input/drops";
import { listenToKeys } from "./input/keys";
import { listenToPointers } from "./input/pointers";
import { followAimedAreas } from "./model/areas";
import { play, stopOnGoingBack } from "./model/blows";
import { chosenDoor } from "./model/doors";
import { directCamera } from "./model/framing";
import { offerToPlaceNewcomers } from "./model/placing";
import { listenToOthers } from "./model/signals";
import { camera, chosenTool, ruler, tool, viewport, wallStart } from "./model/state";
import { paintGround } from "./paint/ground";
import { keepPainted, type Painter } from "./paint/layer";
import { paintOverlay } from "./paint/overlay";
import { MapTiles } from "./paint/tiles";
import { tokenPainter } from "./paint/tokens";
import "./board.css";

interface Props {
  /** For OBS or a TV: no controls, larger names, and a camera that always follows the action. */
  stream?: boolean;
  transparent?: boolean;
}

function measure(surface: HTMLElement): () => void {
  const read = () => {
    const { width, height } = surface.getBoundingClientRect();
    if (width > 0 && height > 0) viewport.value = { width, height };
  };
  const observer = new ResizeObserver(read);
  observer.observe(surface);
  read();
  return () => observer.disconnect();
}

/** Each tool starts afresh when it is picked up. */
function resetTools(): void {
  void tool.value;
  chosenDoor.value = wallStart.value = null;
  ruler.value = [];
}

/** Starts painting and listening on the surface, and returns how to stop each part. */
function mount(surface: HTMLElement, stream: boolean, transparent: boolean): (() => void)[] {
  const tiles = new MapTiles();
  const painters: Painter[] = [
    (pen) => paintGround(pen, tiles, transparent),
    tokenPainter(stream),
    paintOverlay,
  ];
  const layers = painters.flatMap((painter) => {
    const canvas = surface.appendChild(document.createElement("canvas"));
    return [keepPainted(canvas, painter), () => canvas.remove()];
  });
  return [
    measure(surface),
    ...layers,
    () => tiles.close(),
    ...directCamera(stream),
    ...listenToOthers(),
    followAimedAreas(),
    ...(stream ? [] : [offerToPlaceNewcomers()]),
    onPlayCards(play),
    stopOnGoingBack(),
    // With the fog tool still chosen, the first click in another fight would uncover it.
    encounter.subscribe(() => {
      chosenTool.value = "select";
    }),
    effect(resetTools),
    // A script that drives the page has no other way to find a cell on the screen.
    effect(() => {
      surface.dataset.camera = JSON.stringify(camera.value);
    }),
    ...(stream ? [] : [listenToPointers(surface), listenToKeys(surface), listenToDrops(surface)]),
  ];
}

export function Board({ stream = false, transparent = false }: Props) {
  const surface = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const stops = surface.current ? mount(surface.current, stream, transparent) : [];
    return () => {
      for (const stop of stops) stop();
    };
  }, [stream, transparent]);
  return (
    <div class={transparent ? "board transparent" : "board"}>
      <div
        ref={surface}
        class="board-surface"
        role="application"
        aria-label="Battle board. The list of combatants has the same in words."
        tabIndex={stream ? -1 : 0}
      />
      {!stream && <Controls surface={surface} />}
    </div>
  );
}
