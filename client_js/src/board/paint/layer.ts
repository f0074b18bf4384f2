/** A canvas that is painted again, in the next frame, when a signal that its painter read has changed. */
import { effect, signal } from "@preact/signals";
import { density } from "../../geometry/camera";
import { Pen } from "../canvas/pen";
import { camera, viewport } from "../model/state";

/** Returns true while something moves, to be called again in the next frame. */
export type Painter = (pen: Pen) => boolean;

/** Rises when a typeface arrives, since text that is already on a canvas does not change by itself. */
export const fontsLoaded = signal(0);
// Safari never sends `loadingdone`. A face that fails to load leaves the system's own in use.
for (const face of document.fonts)
  face.loaded.then(
    () => fontsLoaded.value++,
    () => {},
  );

export function keepPainted(canvas: HTMLCanvasElement, painter: Painter): () => void {
  const ctx = canvas.getContext("2d");
  let frame = 0;
  let unwatch = () => {};

  const paint = () => {
    void fontsLoaded.value;
    const ratio = density(viewport.value, devicePixelRatio);
    const [width, height] = [
      Math.round(viewport.value.width * ratio),
      Math.round(viewport.value.height * ratio),
    ];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (!ctx || width === 0 || height === 0) return false;
    return painter(new Pen(ctx, camera.value, viewport.value, ratio, performance.now()));
  };

  const schedule = () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      unwatch();
      let painted = false;
      // The first run paints, and so learns what to watch. The second only asks for a frame.
      unwatch = effect(() => {
        if (painted || paint()) schedule();
        painted = true;
      });
    });
  };

  // A phone may take a canvas's memory away while the page is in the background.
  canvas.oncontextrestored = () => {
    viewport.value = { ...viewport.value };
  };
  schedule();
  return () => {
    cancelAnimationFrame(frame);
    unwatch();
  };
}
