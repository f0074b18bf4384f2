/** Makes a picture or a clip of a board that is on the page, with its caption under it. */
import { imagesLoading } from "../board";
import { live, type Recording, Rejected } from "../session";
import { caption } from "../timeline/navigation";
import { currentRound, lengthMs, playRound, speed } from "../timeline/playback";
import { roundRanges, shownRoundName } from "../timeline/state";

const CLIP_MS = 12_000;
const CLIP_TYPES = ["video/mp4;codecs=avc1", "video/webm", "video/mp4"];
/** The board starts to fetch, and paints what has come, a frame or two after it is asked to. */
const QUIET_FRAMES = 5;

const nextFrame = () => new Promise(requestAnimationFrame);

async function untilPainted(): Promise<void> {
  await document.fonts.ready;
  for (let quiet = 0; quiet < QUIET_FRAMES; quiet = imagesLoading.peek() > 0 ? 0 : quiet + 1)
    await nextFrame();
}

/** As many lines as `most`, the last of which ends in an ellipsis if the text is longer. */
function wrapped(ctx: CanvasRenderingContext2D, text: string, width: number, most: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && ctx.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.length > most ? lines.slice(0, most).with(-1, `${lines[most - 1]} …`) : lines;
}

function compose(out: HTMLCanvasElement, stage: Element): void {
  const layers = [...stage.querySelectorAll("canvas")];
  const { width = 0, height = 0 } = layers[0] ?? {};
  const unit = Math.max(12, Math.round(width / 56));
  // A video's sides must be even.
  const size = { width: width & ~1, height: (height + 5 * unit) & ~1 };
  if (out.width !== size.width || out.height !== size.height) Object.assign(out, size);
  const ctx = out.getContext("2d");
  if (!ctx) return;
  const style = getComputedStyle(document.documentElement);
  const token = (name: string) => style.getPropertyValue(`--${name}`);
  ctx.fillStyle = token("night");
  ctx.fillRect(0, 0, out.width, out.height);
  for (const layer of layers) ctx.drawImage(layer, 0, 0);
  const room = width - 2 * unit;
  ctx.font = `600 ${unit}px ${token("font-display")}`;
  ctx.fillStyle = token("gold");
  ctx.fillText(`${live.peek().name} · ${shownRoundName.peek()}`, unit, height + 1.5 * unit, room);
  ctx.font = `${unit}px ${token("font")}`;
  ctx.fillStyle = token("text");
  for (const [index, line] of wrapped(ctx, caption.peek(), room, 2).entries())
    ctx.fillText(line, unit, height + (2.9 + 1.3 * index) * unit, room);
}

export async function takePicture(stage: Element): Promise<Blob> {
  await untilPainted();
  const out = document.createElement("canvas");
  compose(out, stage);
  const picture = await new Promise<Blob | null>((done) => out.toBlob(done, "image/png"));
  if (!picture) throw new Rejected("invalid", "This browser could not make the picture.");
  return picture;
}

/** Plays the round on screen, as fast as it takes to keep the clip short. */
export async function takeClip(stage: Element, { frames }: Recording): Promise<Blob> {
  const mimeType = CLIP_TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new Rejected("invalid", "This browser cannot record a clip.");
  await untilPainted();
  const from = currentRound()?.seq ?? 1;
  const round = frames.slice(from, roundRanges.peek().find((each) => each.seq > from)?.seq);
  const usualSpeed = speed.peek();
  speed.value = Math.max(1, round.reduce((sum, { cards = [] }) => sum + lengthMs(cards), 0) / CLIP_MS);

  const out = document.createElement("canvas");
  compose(out, stage);
  const recorder = new MediaRecorder(out.captureStream(30), { mimeType, videoBitsPerSecond: 3_000_000 });
  const recorded = new Promise<Blob>((done) => {
    recorder.ondataavailable = ({ data }) => done(data);
  });
  let isPlaying = true;
  void playRound().finally(() => {
    isPlaying = false;
  });
  recorder.start();
  while (isPlaying) {
    await nextFrame();
    compose(out, stage);
  }
  recorder.stop();
  speed.value = usualSpeed;
  return new Blob([await recorded], { type: mimeType.split(";")[0] ?? "" });
}
