/** Opens a recording as the page's table: its last frame is the present, and it answers the page's questions. */
import { batch } from "@preact/signals";
import { applyPatch } from "../protocol/patch";
import {
  connectionState,
  type Data,
  encounter,
  epoch,
  head,
  isRecord,
  live,
  type Moment,
  type Query,
  type QueryType,
  type Recording,
  Rejected,
  seq,
  standIn,
  type Timeline,
  type View,
} from "../session";
import { display, interrupt } from "../timeline/navigation";

/** One view in this many is kept, so a seek applies no more patches than this. */
const KEPT_EVERY = 64;

const NOTHING = new Uint8Array();

export function parseRecording(text: string): Recording {
  return JSON.parse(text, (_, value) => (isRecord(value) && value.$deleted === true ? NOTHING : value));
}

class Player {
  private readonly kept: View[] = [];
  private readonly last: number;

  constructor(private readonly recording: Recording) {
    this.last = recording.frames.length;
    let view = {} as View;
    for (const [index, { patch }] of recording.frames.entries()) {
      view = applyPatch(view, patch);
      if (index % KEPT_EVERY === 0) this.kept.push(view);
    }
  }

  momentAt(wanted: number): Moment {
    const seq = Math.max(1, Math.min(wanted, this.last));
    const { frames } = this.recording;
    const place = Math.floor((seq - 1) / KEPT_EVERY);
    const view = frames
      .slice(place * KEPT_EVERY + 1, seq)
      .reduce((before, { patch }) => applyPatch(before, patch), this.kept[place] as View);
    const { cards = [], label = "" } = frames[seq - 1] ?? {};
    return { seq, view: this.withCoarserMap(view, seq), cards, label: label || "The scene is set." };
  }

  answer(query: Query<QueryType>): Moment | Timeline {
    const { type, seq, step } = query as Data;
    if (type === "moment") return this.momentAt(Number(seq) + Number(step ?? 0));
    if (type === "timeline") return { spans: [[1, this.last]], marks: this.recording.marks };
    throw new Rejected("not_found", "A replay cannot work that out.");
  }

  fetch(path: string): Response {
    const [route = "", at = this.last] = path.split("?seq=");
    const [, , kind, image = "", level, x, y] = route.split("/");
    const map = this.mapAt(Number(at), image);
    const place =
      kind === "pictures"
        ? this.recording.pictures[image]
        : map?.tiles[`${Number(level) + map.level}/${x}/${y}`];
    const [, type = "", data] =
      /^data:(.*);base64,(.*)$/.exec(this.recording.images[place ?? -1] ?? "") ?? [];
    if (!data) return new Response(null, { status: kind === "tiles" ? 204 : 404 });
    return new Response(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], { type }));
  }

  private mapAt(seq: number, image: string) {
    return this.recording.maps.find((each) => each.image === image && each.until >= seq);
  }

  /** The finest tiles of a large map are left out, so the board is told of a smaller image. */
  private withCoarserMap(view: View, seq: number): View {
    const { map } = view.board;
    const scale = 2 ** -(this.mapAt(seq, map?.image ?? "")?.level ?? 0);
    if (!map || scale === 1) return view;
    const [width_px, height_px] = [Math.ceil(map.width_px * scale), Math.ceil(map.height_px * scale)];
    return {
      ...view,
      board: { ...view.board, map: { ...map, width_px, height_px, cell_px: map.cell_px * scale } },
    };
  }
}

/** Shows the recording's first frame. */
export function openRecording(recording: Recording): void {
  const player = new Player(recording);
  interrupt();
  batch(() => {
    standIn.value = player;
    connectionState.value = "online";
    seq.value = head.value = recording.frames.length;
    live.value = player.momentAt(head.value).view;
    encounter.value = `recording ${++epoch.value}`;
    display(player.momentAt(1));
  });
}
