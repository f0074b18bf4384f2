/** What the table and the replay file share about pictures and clips. */
import { signal } from "@preact/signals";
import { live, showError } from "../session";
import { saveFile, toast } from "../ui";

export type Shot = "picture" | "clip";
/** Takes a recording as JSON. */
export type Film = (recording: string, kind: Shot) => Promise<Blob>;

/** One is made at a time, since a clip is recorded as it plays. */
export const shooting = signal(false);

export async function saveShot(kind: Shot, moment: string, take: () => Promise<Blob>): Promise<void> {
  if (shooting.peek()) return;
  shooting.value = true;
  toast(
    kind === "clip" ? "Recording the clip. Keep this tab in front for a few seconds." : "Making the picture…",
  );
  try {
    const shot = await take().catch(showError);
    if (shot) saveFile(shot, `${live.peek().name}, ${moment.toLowerCase()}.${shot.type.split("/")[1]}`);
  } finally {
    shooting.value = false;
  }
}
