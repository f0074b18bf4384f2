import { saveFile, toast } from "../ui";
import { apiFetch } from "./http";
import { showError } from "./session";

/** Saves what the server has at `path` as a file. */
export async function download(path: string, name: string): Promise<void> {
  const response = await apiFetch(path).catch(showError);
  await response?.blob().then(
    (blob) => saveFile(blob, name),
    () => toast("The download was cut off. Try again.", "error"),
  );
}
