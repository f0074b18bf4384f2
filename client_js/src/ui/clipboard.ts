import { confirm } from "./modals";
import { toast } from "./toasts";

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

/** Safari allows this only if it is called within the click, so a text that is still to come goes as a promise. */
async function write(text: string | Promise<string>): Promise<void> {
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  const blob = text.then((arrived) => new Blob([arrived], { type: "text/plain" }));
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** Call it straight from a click. It says `done` once the text is on the clipboard. */
export async function copyText(text: string | Promise<string>, done: string): Promise<void> {
  const attempt = navigator.clipboard
    ? write(text).then(
        () => true,
        () => false,
      )
    : false;
  const isCopied =
    (attempt && (await attempt)) || copySelection(typeof text === "string" ? text : await text);
  if (isCopied) return toast(done);
  if (typeof text === "string") return toast("The browser would not let the page copy that.", "error");
  // The click is too long ago by now, so another is needed.
  const arrived = await text;
  if (await confirm({ title: "Ready to copy", text: "This browser needs one more press.", action: "Copy" }))
    await copyText(arrived, done);
}
