import { apiFetch } from "./http";
import { past } from "./state";

const fetched = new Map<string, Promise<string>>();

/** An address for a token's picture. An `<img>` cannot send the token itself. Throws `Rejected`. */
export function pictureUrl(picture: string): Promise<string> {
  let url = fetched.get(picture);
  if (!url) {
    const moment = past.peek();
    url = apiFetch(`api/table/pictures/${picture}${moment ? `?seq=${moment.seq}` : ""}`)
      .then((response) => response.blob())
      .then((blob) => URL.createObjectURL(blob));
    fetched.set(picture, url);
    url.catch(() => fetched.delete(picture));
  }
  return url;
}
