/** Files dropped on the board: a picture for the token under them, or else a map. */
import { signal } from "@preact/signals";
import { canAct, canControl, hovered, isGm, nameOf, selected } from "../../session";
import { toast } from "../../ui";
import { setPicture } from "../actions";
import { offerMap } from "../maps/MapDialog";
import { handOf, tokenUnder } from "./gesture";

/** What dropping the file that is over the board would do, in words. */
export const dropHint = signal("");

export function listenToDrops(surface: HTMLElement): () => void {
  const listening = new AbortController();
  const on = (type: "dragover" | "dragleave" | "drop", run: (event: DragEvent) => void) =>
    surface.addEventListener(type, run, { signal: listening.signal });
  const takerOf = (event: DragEvent) => {
    const id = tokenUnder(handOf(event, surface));
    // A Universal VTT file has no type, and is a map wherever it lands.
    return id && canControl(id) && event.dataTransfer?.items[0]?.type.startsWith("image/") ? id : null;
  };
  const setsMaps = () => isGm.value && canAct.value;
  const leave = () => {
    dropHint.value = "";
    hovered.value = null;
  };

  on("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Without this the browser would leave the table to show the file.
    event.preventDefault();
    const id = takerOf(event);
    const otherwise = setsMaps() ? "Drop to use as the map" : "Drop a picture on your token";
    hovered.value = id;
    dropHint.value = id ? `Drop to use as the picture of ${nameOf(id)}` : otherwise;
  });
  on("dragleave", leave);
  on("drop", (event) => {
    event.preventDefault();
    leave();
    const [file, id] = [event.dataTransfer?.files[0], takerOf(event)];
    if (!file) return;
    if (id) void setPicture(selected.value.includes(id) ? selected.value.filter(canControl) : [id], file);
    else if (setsMaps()) offerMap(file);
    else toast(isGm.value ? "Go back to live to change the map." : "Only the GM can set the map.");
  });
  return () => listening.abort();
}
