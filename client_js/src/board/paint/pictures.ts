/** The pictures on tokens. */
import { signal } from "@preact/signals";
import { pictureUrl } from "../../session";
import { whileLoading } from "./loading";

const RETRY_MS = 15_000;

export const pictures = signal<ReadonlyMap<string, HTMLImageElement>>(new Map());
const asked = new Set<string>();

async function load(hash: string): Promise<void> {
  const image = new Image();
  image.src = await pictureUrl(hash);
  await image.decode();
  pictures.value = new Map(pictures.value).set(hash, image);
}

/** Until a picture has come, the token shows its initials. */
export function pictureOf(hash: string): HTMLImageElement | undefined {
  if (!asked.has(hash)) {
    asked.add(hash);
    whileLoading(load(hash)).catch(() => setTimeout(() => asked.delete(hash), RETRY_MS));
  }
  return pictures.value.get(hash);
}
