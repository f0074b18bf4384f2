/** Uploads a map, says what came with it, and asks what players may see of it. */
import { BrickWall, Footprints } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import {
  board,
  combatants,
  hasCover,
  hasWalls,
  type MapView,
  proxyProblem,
  send,
  sendAll,
  token,
} from "../../session";
import { Button, Checkbox, Dialog, openDialog } from "../../ui";
import { keepFraming, showBoard } from "../model/framing";
import { placeSideBySide } from "../model/placing";
import { chosenTool, fogCovers } from "../model/state";
import { looks, type Start, setMap, type Uploaded, wallsOnly } from "./commands";

const WITH_GRID = /\.(dd2vtt|uvtt|df2vtt)$/i;

interface Props {
  file: File;
  onClose(): void;
}

interface Progress {
  sent(share: number): void;
  done(uploaded: Uploaded): void;
  failed(message: string): void;
}

/** Returns how to cancel. `fetch` cannot tell how much of a body has gone. */
function upload(file: File, on: Progress): () => void {
  const request = new XMLHttpRequest();
  request.open("POST", `api/table/maps?${new URLSearchParams({ name: file.name })}`);
  request.setRequestHeader("Authorization", `Bearer ${token.peek()}`);
  request.responseType = "json";
  request.upload.onprogress = (event) => on.sent(event.loaded / event.total);
  request.onerror = () => on.failed("The map did not reach the server. Check your connection and try again.");
  request.onload = () => {
    if (request.status < 300) on.done(request.response);
    else on.failed(request.response?.message ?? proxyProblem(request.status));
  };
  request.send(file);
  return () => request.abort();
}

const counted = (count: number, thing: string) =>
  `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

function Contents({ file, uploaded }: { file: File; uploaded: Uploaded }) {
  const { columns, rows, walls, doors, lights, left_out } = uploaded;
  const windows = doors.filter((door) => door.window).length;
  const counts = {
    wall: walls.reduce((sum, wall) => sum + wall.length - 1, 0),
    door: doors.length - windows,
    window: windows,
    light: lights.length,
  };
  const found = Object.entries(counts).flatMap(([thing, count]) => (count > 0 ? counted(count, thing) : []));
  return (
    <div role="status">
      <strong class="clip">{file.name}</strong>
      <p class="muted">
        {columns} × {rows} cells{found.length > 0 && `, with ${new Intl.ListFormat("en-GB").format(found)}`}.
        {counts.wall === 0 && " It has no walls; you can draw them under Walls and sight."}
        {left_out > 0 &&
          ` Left out: ${counted(left_out, "piece")} of wall, door or light that the file has broken or with no length.`}
      </p>
    </div>
  );
}

function NewMap({ file, uploaded, onClose }: Props & { uploaded: Uploaded }) {
  const [dark, setDark] = useState(false);
  const isWalled = uploaded.walls.length + uploaded.doors.length > 0;
  const party = Object.entries(combatants.value).flatMap(([id, each]) => (looks(each) ? id : []));
  const use = (start: Start) => async () => {
    if (!(await sendAll(setMap(uploaded, start, dark)))) return;
    onClose();
    keepFraming();
    showBoard();
    fogCovers.value = start !== "fog";
    chosenTool.value = !WITH_GRID.test(file.name) && !isWalled ? "align" : start === "fog" ? "fog" : "select";
    if (start === "sight") placeSideBySide(party);
  };
  const footer = (
    <>
      <Button onClick={use("fog")}>Start under fog</Button>
      <Button kind={isWalled ? "plain" : "primary"} onClick={use("shown")}>
        Show to everyone
      </Button>
      {isWalled && (
        <Button icon={Footprints} kind="primary" onClick={use("sight")}>
          Use sight
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="New map" onClose={onClose} footer={footer}>
      <Contents file={file} uploaded={uploaded} />
      <p>
        {isWalled && "With sight, players see what their combatants see, and explore by moving. "}
        Under fog, they get no part of the map until you lift the fog{isWalled && ", a room with each click"}.
      </p>
      {isWalled && (
        <Checkbox
          label="It is dark: with sight, they need lights, torches or darkvision"
          checked={dark}
          onChange={setDark}
        />
      )}
      {hasCover.value && (
        <p class="hint">Showing it to everyone uncovers all that the board's fog or sight hides now.</p>
      )}
    </Dialog>
  );
}

const askAboutNewMap = (file: File, uploaded: Uploaded) =>
  openDialog((close) => <NewMap file={file} uploaded={uploaded} onClose={close} />);

/** A fight that was imported or stored long ago knows the same picture by another name, so only its size can tell. */
function mapOfSameSize({ map, walls, doors }: Uploaded): MapView | null {
  const present = board.value.map;
  const isAlike = present?.width_px === map.width_px && present.height_px === map.height_px;
  return isAlike && (present.image === map.image || walls.length + doors.length > 0) ? present : null;
}

function SameMap({ file, uploaded, present, onClose }: Props & { uploaded: Uploaded; present: MapView }) {
  const onNew = () => {
    onClose();
    askAboutNewMap(file, uploaded);
  };
  const isWalled = uploaded.walls.length + uploaded.doors.length > 0;
  const isCertain = present.image === uploaded.map.image;
  const addWalls = async () => (await send(wallsOnly(uploaded, present))) && onClose();
  const footer = (
    <>
      <Button onClick={onNew}>{isCertain ? "Start it afresh…" : "It is another map…"}</Button>
      <Button kind="primary" icon={isWalled ? BrickWall : undefined} onClick={isWalled ? addWalls : onClose}>
        {!isWalled ? "Keep it as it is" : hasWalls.value ? "Replace the walls" : "Add the walls"}
      </Button>
    </>
  );
  return (
    <Dialog
      title={isCertain ? "This map is on the board" : "Is this the map on the board?"}
      onClose={onClose}
      footer={footer}
    >
      <Contents file={file} uploaded={uploaded} />
      {isWalled && (
        <p>
          {hasWalls.value
            ? "The file's walls, doors and lights can replace those on the board."
            : "The board can take its walls, doors and lights."}{" "}
          Tokens, fog, drawings and what the players have explored stay as they are.
        </p>
      )}
    </Dialog>
  );
}

export function MapDialog({ file, onClose }: Props) {
  const [{ sent, problem }, setState] = useState<{ sent?: number; problem?: string }>({ sent: 0 });
  useEffect(() => {
    const done = (uploaded: Uploaded) => {
      const present = mapOfSameSize(uploaded);
      onClose();
      if (present) openDialog((close) => <SameMap {...{ file, uploaded, present }} onClose={close} />);
      else askAboutNewMap(file, uploaded);
    };
    return upload(file, {
      sent: (sent) => setState({ sent }),
      done,
      failed: (problem) => setState({ problem }),
    });
  }, [file, onClose]);
  return (
    <Dialog title="New map" onClose={onClose}>
      <strong class="clip">{file.name}</strong>
      {sent !== undefined && (
        <progress class="board-progress" aria-label="Upload" {...(sent < 1 && { value: sent })} />
      )}
      <p role="status" class={problem ? "problem" : "muted"}>
        {problem}
        {sent !== undefined && (sent < 1 ? `Uploading: ${Math.round(sent * 100)}%` : "Preparing the map…")}
      </p>
    </Dialog>
  );
}
