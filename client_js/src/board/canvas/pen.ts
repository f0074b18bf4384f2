/** Drawing in CSS pixels on one of the board's canvases. */
import { type Camera, toScreen, type Viewport, visibleBox } from "../../geometry/camera";
import { type Box, clamp, type Point } from "../../geometry/plane";

/** A canvas cannot read CSS variables; these follow `styles/tokens.css`. */
export const COLOUR = {
  night: "#0d0f16",
  plate: "#0d0f16eb",
  text: "#f1eadb",
  muted: "#a9adbd",
  gold: "#f2b84b",
  bright: "#ffd27a",
  harm: "#ff8575",
  heal: "#7fd39a",
  past: "#8fc7ff",
  secret: "#c9a7f5",
};

export const font = (px: number, weight = 600) =>
  `${weight} ${px}px "Figtree Variable", system-ui, sans-serif`;
export const displayFont = (px: number) => `700 ${px}px "Fraunces Variable", Georgia, serif`;

export class Pen {
  readonly visible: Box;
  readonly zoom: number;

  constructor(
    readonly ctx: CanvasRenderingContext2D,
    readonly camera: Camera,
    readonly viewport: Viewport,
    readonly density: number,
    readonly now: number,
  ) {
    this.visible = visibleBox(camera, viewport);
    this.zoom = camera.zoom;
    ctx.setTransform(density, 0, 0, density, 0, 0);
    ctx.lineCap = ctx.lineJoin = "round";
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
  }

  clear(): void {
    this.ctx.clearRect(0, 0, this.viewport.width + 2, this.viewport.height + 2);
  }

  pixel(point: Point): Point {
    return toScreen(point, this.camera, this.viewport);
  }

  /** A box of cells on whole canvas pixels, so that neighbours meet without a seam. */
  rectangle(box: Box): [number, number, number, number] {
    const whole = (value: number) => Math.round(value * this.density) / this.density;
    const { x, y } = this.pixel(box);
    const [left, top] = [whole(x), whole(y)];
    return [left, top, whole(x + box.width * this.zoom) - left, whole(y + box.height * this.zoom) - top];
  }

  /** Runs `paint` with the origin at `pixel` and lengths multiplied by `scale`. */
  at(pixel: Point, scale: number, paint: () => void): void {
    this.ctx.save();
    this.ctx.transform(scale, 0, 0, scale, pixel.x, pixel.y);
    paint();
    this.ctx.restore();
  }

  /** Runs `paint`, which can touch only a box of cells. */
  within(box: Box, paint: () => void): void {
    this.ctx.save();
    this.ctx.beginPath();
    this.ctx.rect(...this.rectangle(box));
    this.ctx.clip();
    paint();
    this.ctx.restore();
  }

  inCells(paint: () => void): void {
    this.at(this.pixel({ x: 0, y: 0 }), this.zoom, paint);
  }

  circle({ x, y }: Point, radius: number): this {
    this.ctx.beginPath();
    this.ctx.arc(x, y, Math.max(radius, 0), 0, 2 * Math.PI);
    return this;
  }

  path(points: readonly Point[]): this {
    this.ctx.beginPath();
    for (const { x, y } of points) this.ctx.lineTo(x, y);
    return this;
  }

  rounded({ x, y, width, height }: Box, radius: number): this {
    this.ctx.beginPath();
    this.ctx.roundRect(x, y, width, height, radius);
    return this;
  }

  fill(colour: string): this {
    this.ctx.fillStyle = colour;
    this.ctx.fill();
    return this;
  }

  stroke(colour: string, width: number, dash?: number[]): this {
    const { ctx } = this;
    ctx.strokeStyle = colour;
    ctx.lineWidth = width;
    if (dash) ctx.setLineDash(dash);
    ctx.stroke();
    if (dash) ctx.setLineDash([]);
    return this;
  }

  /** A line with a dark edge, which reads on any map. */
  edged(colour: string, width: number, dash?: number[]): this {
    return this.stroke("#0009", width + 2.5, dash).stroke(colour, width, dash);
  }

  /** Words on a small plate, which is kept on the screen. */
  tag(text: string, pixel: Point, colour = COLOUR.text): void {
    const { ctx } = this;
    ctx.font = font(13, 700);
    const half = ctx.measureText(text).width / 2 + 8;
    const x = clamp(pixel.x, half + 2, this.viewport.width - half - 2);
    const y = clamp(pixel.y, 13, this.viewport.height - 13);
    this.rounded({ x: x - half, y: y - 11, width: 2 * half, height: 22 }, 11).fill(COLOUR.plate);
    this.stroke(`${colour}80`, 1);
    ctx.fillStyle = colour;
    ctx.fillText(text, x, y + 0.5);
  }
}
