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

export async function copyText(text: string, done: string): Promise<void> {
  const written = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (written || copySelection(text)) toast(done);
  else toast("The browser would not let the page copy that.", "error");
}
