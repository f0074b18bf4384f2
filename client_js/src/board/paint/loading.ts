import { signal } from "@preact/signals";

/** How many tiles and pictures are on their way, so that a photograph of the board can wait for them. */
export const imagesLoading = signal(0);

export function whileLoading<T>(loading: Promise<T>): Promise<T> {
  imagesLoading.value = imagesLoading.peek() + 1;
  return loading.finally(() => imagesLoading.value--);
}
