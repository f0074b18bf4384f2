/** Fetches, keeps and paints the tiles of the map. */
import { signal } from "@preact/signals";
import { type Fog, fogInside } from "../../geometry/fog";
import { distance, grown, middleOf } from "../../geometry/plane";
import { levelFor, mapBox, parentOf, type Tile, tileBox, tilesIn, topLevel } from "../../geometry/tiles";
import { apiFetch, isGm, type MapView, past } from "../../session";
import type { Pen } from "../canvas/pen";

/** A tile takes a megabyte. Those on screen are kept whatever their number. */
const MAX_KEPT = 64;
const MAX_FETCHING = 4;
const RETRY_MS = { first: 500, last: 30_000 };

interface Kept {
  /** Null for a tile that is all under fog, and undefined until the first answer. */
  bitmap?: ImageBitmap | null;
  /** The fog that the server had cut out of the bitmap. */
  cut?: string;
  busy: boolean;
  failures: number;
}

const pathOf = (map: MapView, { level, x, y }: Tile) => `api/table/tiles/${map.image}/${level}/${x}/${y}`;

export class MapTiles {
  /** By path, the least recently shown first. */
  private readonly kept = new Map<string, Kept>();
  private readonly arrivals = signal(0);
  private readonly closing = new AbortController();
  private fetching = 0;

  paint(pen: Pen, map: MapView, fog: Fog): void {
    void this.arrivals.value;
    const fromMiddle = (tile: Tile) => distance(middleOf(tileBox(map, tile)), pen.camera);
    const inSight = tilesIn(map, levelFor(map, pen.zoom * pen.density), pen.visible);
    // The whole map in one tile stands in for every other until that has come.
    const wanted = [
      { level: topLevel(map), x: 0, y: 0 },
      ...inSight.sort((a, b) => fromMiddle(a) - fromMiddle(b)),
    ];
    for (const tile of wanted) this.want(map, tile, fog);
    pen.ctx.fillStyle = "#161923";
    pen.ctx.fillRect(...pen.rectangle(mapBox(map)));
    for (const tile of inSight) this.paintTile(pen, map, tile);
    this.trim(Math.max(MAX_KEPT, wanted.length));
  }

  close(): void {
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

  private want(map: MapView, tile: Tile, fog: Fog): void {
    const path = pathOf(map, tile);
    const kept = this.kept.get(path) ?? { busy: false, failures: 0 };
    this.kept.delete(path);
    this.kept.set(path, kept);
    if (kept.busy || this.fetching >= MAX_FETCHING) return;
    // Only the fog on a tile changes its pixels, so a seek or a stroke of the brush fetches no others.
    const fogged = isGm.value ? "" : fogInside(fog, grown(tileBox(map, tile), 1));
    const cut = fogged && `${map.cell_px} ${map.offset} ${fogged}`;
    if (kept.cut !== cut) void this.fetch(path, kept, cut);
  }

  private async fetch(path: string, kept: Kept, cut: string): Promise<void> {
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
      const bitmap = response.status === 204 ? null : await createImageBitmap(await response.blob());
      kept.bitmap?.close();
      Object.assign(kept, { bitmap, cut, failures: 0 });
      if (this.kept.get(path) !== kept) bitmap?.close();
      kept.busy = false;
    } catch {
      // The page already says when the server is away; the map fills in once it is back.
      setTimeout(allowRetry, Math.min(RETRY_MS.first * 2 ** kept.failures++, RETRY_MS.last));
    }
    this.fetching--;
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
