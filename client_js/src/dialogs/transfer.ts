/** Takes things out of the page: to the clipboard, or to a file. */
import { apiFetch, showError } from "../session";
import { toast } from "../ui";

/** A page on plain http has no `navigator.clipboard`, and can only copy a selection. */
function copySelection(text: string): boolean {
  const focused = document.activeElement as HTMLElement | null;
  const field = Object.assign(document.createElement("textarea"), {
    value: text,
    readOnly: true,
    className: "sr-only",
  });
  // Whatever is outside the topmost dialog cannot be selected.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  return copied;
}

export async function copyText(text: string, done: string): Promise<void> {
  const written = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (written || copySelection(text)) toast(done);
  else toast("The browser would not let the page copy that.", "error");
}

export function saveFile(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function download(path: string, name: string): Promise<void> {
  const response = await apiFetch(path).catch(showError);
  await response?.blob().then(
    (blob) => saveFile(blob, name),
    () => toast("The download was cut off. Try again.", "error"),
  );
}
