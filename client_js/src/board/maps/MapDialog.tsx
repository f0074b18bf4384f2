/** Uploads a map, then asks whether players may see it yet. */
import { useSignal } from "@preact/signals";
import { CloudFog, Eye } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { board, proxyProblem, sendAll, token } from "../../session";
import { Button, Dialog, openDialog, pickFile, toast } from "../../ui";
import { keepFraming, showBoard } from "../model/framing";
import { chosenTool, fogCovers } from "../model/state";
import { setMap, type Uploaded } from "./commands";

const MAX_MAP_MB = 200;
const WITH_GRID = /\.(dd2vtt|uvtt|df2vtt)$/i;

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

function MapDialog({ file, onClose }: { file: File; onClose(): void }) {
  const state = useSignal<{ sent?: number; uploaded?: Uploaded; problem?: string }>({ sent: 0 });
  useEffect(() => {
    const report = (next: typeof state.value) => {
      state.value = next;
    };
    return upload(file, {
      sent: (sent) => report({ sent }),
      done: (uploaded) => report({ uploaded }),
      failed: (problem) => report({ problem }),
    });
  }, [file, state]);
  const { sent, uploaded, problem } = state.value;

  const use = async (covered: boolean) => {
    if (!uploaded || !(await sendAll(setMap(uploaded, covered)))) return;
    onClose();
    keepFraming();
    showBoard();
    fogCovers.value = !covered;
    chosenTool.value = !WITH_GRID.test(file.name) ? "align" : covered ? "fog" : "select";
  };

  const footer = !problem && (
    <>
      <Button icon={CloudFog} disabled={!uploaded} onClick={() => use(true)}>
        Start under fog
      </Button>
      <Button icon={Eye} kind="primary" disabled={!uploaded} onClick={() => use(false)}>
        Show to everyone
      </Button>
    </>
  );
  return (
    <Dialog title="New map" onClose={onClose} footer={footer}>
      <strong class="clip">{file.name}</strong>
      {sent !== undefined && (
        <progress class="board-progress" aria-label="Upload" {...(sent < 1 && { value: sent })} />
      )}
      <p role="status" class={problem ? "problem" : "muted"}>
        {problem}
        {sent !== undefined && (sent < 1 ? `Uploading: ${Math.round(sent * 100)}%` : "Preparing the map…")}
        {uploaded &&
          `${uploaded.columns} × ${uploaded.rows} cells. Under fog, players get no part of it until you lift the fog.`}
      </p>
      {uploaded && Object.keys(board.value.fog).length > 0 && (
        <p class="hint">Showing it to everyone lifts the fog that is on the board now.</p>
      )}
    </Dialog>
  );
}

export function offerMap(file: File): void {
  if (file.size > MAX_MAP_MB * 2 ** 20) {
    toast(
      `${file.name} is ${Math.ceil(file.size / 2 ** 20)} MB. A map can be up to ${MAX_MAP_MB} MB.`,
      "error",
    );
  } else {
    openDialog((close) => <MapDialog file={file} onClose={close} />);
  }
}

export async function pickMap(): Promise<void> {
  // iOS greys out files whose ending it does not know, such as .dd2vtt, even if they are asked for.
  const file = await pickFile();
  if (file) offerMap(file);
}
