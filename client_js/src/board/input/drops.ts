/** Files dropped on the table: a picture for the token under them, a roster, or else a map. */
import { signal } from "@preact/signals";
import { openRoster } from "../../library/open";
import { canAct, canControl, hovered, isGm, nameOf, selected } from "../../session";
import { toast } from "../../ui";
import { offerMap } from "../maps/open";
import { setPicture } from "../model/actions";
import { pointerOf, tokenUnder } from "./gesture";

// A workbook cannot be read, but the roster's dialog is the one that says how to save it.
const ROSTER = /\.(csv|tsv|json|xlsx?|ods|numbers)$/i;

/** What dropping the file that is over the table would do, in words. */
export const dropHint = signal("");

function takeFile(file: File): void {
  if (!isGm.value) toast("Only the GM can set the map or add a roster.");
  else if (!canAct.value) toast("Go back to live to change the fight.");
  else if (file.name.endsWith(".fraylog")) toast("That is a whole fight. Import it on the start page.");
  else if (ROSTER.test(file.name)) openRoster(file);
  else offerMap(file);
}

export function listenToDrops(surface: HTMLElement): () => void {
  const listening = new AbortController();
  const on = (type: "dragover" | "dragleave" | "drop", run: (event: DragEvent) => void) => {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // Without this the browser would leave the table to show the file.
      event.preventDefault();
      if (!document.querySelector("dialog[open]")) run(event);
    };
    addEventListener(type, handle, { signal: listening.signal });
  };
  // Until the drop only the file's type is known, and a Universal VTT file has none.
  const isImage = (event: DragEvent) => event.dataTransfer?.items[0]?.type.startsWith("image/");
  const takerOf = (event: DragEvent) => {
    const id = surface.contains(event.target as Node) && tokenUnder(pointerOf(event, surface));
    return id && canControl(id) && isImage(event) ? id : null;
  };
  const leave = () => {
    dropHint.value = "";
    hovered.value = null;
  };

  on("dragover", (event) => {
    const id = takerOf(event);
    hovered.value = id;
    if (id) dropHint.value = `Drop to use as the picture of ${nameOf(id)}`;
    else if (!isGm.value) dropHint.value = "Drop a picture on your token";
    else dropHint.value = isImage(event) ? "Drop to use as the map" : "Drop a map or a roster";
  });
  on("dragleave", leave);
  on("drop", (event) => {
    leave();
    const [file, id] = [event.dataTransfer?.files[0], takerOf(event)];
    if (!file) return;
    if (id) void setPicture(selected.value.includes(id) ? selected.value.filter(canControl) : [id], file);
    else takeFile(file);
  });
  return () => listening.abort();
}
