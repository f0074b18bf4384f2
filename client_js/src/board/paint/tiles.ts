/** Fetches, keeps and paints the tiles of the map. */
import { signal } from "@preact/signals";
import { fogInside } from "../../geometry/fog";
import { checksumInside, SUBCELLS } from "../../geometry/ground";
import { distance, grown, middleOf } from "../../geometry/plane";
import { levelFor, mapBox, parentOf, type Tile, tileBox, tilesIn, topLevel } from "../../geometry/tiles";
import { apiFetch, type BoardView, board, explored, isGm, type MapView, past } from "../../session";
import type { Pen } from "../canvas/pen";
import { whileLoading } from "./loading";

/** A tile takes a megabyte. Those on screen are kept whatever their number. */
const MAX_KEPT = 64;
const MAX_FETCHING = 4;
/** A tile waits this long for the others that are on their way, so that a room appears whole. */
const GATHER_MS = 100;
const RETRY_MS = { first: 500, last: 30_000 };

interface Kept {
  /** Null for a tile that is all covered, and undefined until the first answer. */
  bitmap?: ImageBitmap | null;
  /** What the server had cut out of the bitmap, and what it would cut out on a certain board. */
  cut?: string;
  wanted?: { board: BoardView; cut: string };
  busy: boolean;
  failures: number;
}

const pathOf = (map: MapView, { level, x, y }: Tile) => `api/table/tiles/${map.image}/${level}/${x}/${y}`;

const ALL_CUT = "all";

/** Text that changes when the tile's pixels do, so that a step or a stroke of the brush fetches no other tiles. */
function cutOf(map: MapView, tile: Tile): string {
  if (isGm.value) return "";
  const { fog, fine_fog, sight } = board.value;
  const box = tileBox(map, tile);
  const known = sight && checksumInside(explored.value, box);
  if (known === 0) return ALL_CUT;
  const cut = [fogInside(fog, grown(box, 1)), checksumInside(fine_fog, box), known];
  return cut.some(Boolean) ? `${map.cell_px} ${map.offset} ${cut}` : "";
}

/** The server cuts in stairs, and the shroud's edge is straight. Copies under the tile fill the notches between. */
function withRim(bitmap: ImageBitmap, rimPx: number): ImageBitmap {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const ctx = canvas.getContext("2d");
  for (const [x, y] of [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
    [0, 0],
  ] as const)
    ctx?.drawImage(bitmap, x * rimPx, y * rimPx);
  bitmap.close();
  return canvas.transferToImageBitmap();
}

export class MapTiles {
  /** By path, the least recently shown first. */
  private readonly kept = new Map<string, Kept>();
  private readonly arrivals = signal(0);
  private readonly closing = new AbortController();
  private fetching = 0;
  private showingTimer = 0;
  /** The tiles of the last frame, nearest to the middle first. */
  private onScreen: { map: MapView; tiles: Tile[] } | null = null;
  // New ground is asked for as soon as it is known, and not a frame later.
  private readonly unwatch = board.subscribe(() => this.fetchWanted());

  paint(pen: Pen, map: MapView): void {
    void this.arrivals.value;
    const fromMiddle = (tile: Tile) => distance(middleOf(tileBox(map, tile)), pen.camera);
    const tiles = tilesIn(map, levelFor(map, pen.zoom * pen.density), pen.visible);
    this.onScreen = { map, tiles: tiles.sort((a, b) => fromMiddle(a) - fromMiddle(b)) };
    this.fetchWanted();
    pen.ctx.fillStyle = "#161923";
    pen.ctx.fillRect(...pen.rectangle(mapBox(map)));
    for (const tile of tiles) this.paintTile(pen, map, tile);
    this.trim(Math.max(MAX_KEPT, tiles.length + 1));
  }

  close(): void {
    this.unwatch();
    this.onScreen = null;
    this.closing.abort();
    this.trim(0);
  }

  private paintTile(pen: Pen, map: MapView, tile: Tile): void {
    const box = tileBox(map, tile);
    for (let source = tile; source.level <= topLevel(map); source = parentOf(source)) {
      const bitmap = this.kept.get(pathOf(map, source))?.bitmap;
      if (bitmap === undefined) continue;
      const [origin, scale] = [tileBox(map, source), map.cell_px / 2 ** source.level];
      const [x, y] = [(box.x - origin.x) * scale, (box.y - origin.y) * scale];
      if (bitmap)
        pen.ctx.drawImage(bitmap, x, y, box.width * scale, box.height * scale, ...pen.rectangle(box));
      return;
    }
  }

  private fetchWanted(): void {
    if (this.onScreen?.map !== board.value.map) return;
    const { map, tiles } = this.onScreen;
    // The whole map in one tile stands in for every other until that has come.
    const isLacking = tiles.some((tile) => this.kept.get(pathOf(map, tile))?.bitmap === undefined);
    this.want(map, { level: topLevel(map), x: 0, y: 0 }, isLacking);
    for (const tile of tiles) this.want(map, tile, true);
  }

  private want(map: MapView, tile: Tile, upToDate: boolean): void {
    const path = pathOf(map, tile);
    const kept = this.kept.get(path) ?? { busy: false, failures: 0 };
    this.kept.delete(path);
    this.kept.set(path, kept);
    if (kept.busy || !upToDate) return;
    if (kept.wanted?.board !== board.value) kept.wanted = { board: board.value, cut: cutOf(map, tile) };
    const { cut } = kept.wanted;
    if (kept.cut === cut) return;
    if (cut === ALL_CUT) {
      kept.bitmap?.close();
      Object.assign(kept, { bitmap: null, cut });
    } else if (this.fetching < MAX_FETCHING) {
      void whileLoading(this.fetch(path, kept, cut, Math.ceil(map.cell_px / 2 ** tile.level / SUBCELLS)));
    }
  }

  private async fetch(path: string, kept: Kept, cut: string, rimPx: number): Promise<void> {
    const moment = past.peek();
    const allowRetry = () => {
      kept.busy = false;
      this.arrivals.value++;
    };
    kept.busy = true;
    this.fetching++;
    try {
      const response = await apiFetch(moment ? `${path}?seq=${moment.seq}` : path, {
        signal: this.closing.signal,
      });
      const sent = response.status === 204 ? null : await createImageBitmap(await response.blob());
      const bitmap = sent && cut ? withRim(sent, rimPx) : sent;
      kept.bitmap?.close();
      Object.assign(kept, { bitmap, cut, failures: 0 });
      if (this.kept.get(path) !== kept) bitmap?.close();
      kept.busy = false;
    } catch {
      // The page already says when the server is away; the map fills in once it is back.
      setTimeout(allowRetry, Math.min(RETRY_MS.first * 2 ** kept.failures++, RETRY_MS.last));
    }
    this.fetching--;
    this.fetchWanted();
    if (this.fetching === 0) this.showArrivals();
    else this.showingTimer ||= window.setTimeout(() => this.showArrivals(), GATHER_MS);
  }

  private showArrivals(): void {
    clearTimeout(this.showingTimer);
    this.showingTimer = 0;
    this.arrivals.value++;
  }

  private trim(most: number): void {
    for (const [path, { bitmap }] of this.kept) {
      if (this.kept.size <= most) return;
      bitmap?.close();
      this.kept.delete(path);
    }
  }
}
