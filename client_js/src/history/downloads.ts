/** The files that are made to be passed on: replays, recaps, pictures and clips. */
import { apiFetch, ask, live, pageBase, Rejected } from "../session";
import { shownSeq } from "../timeline/navigation";
import { currentRound } from "../timeline/playback";
import { type Film, type Shot, saveShot } from "../timeline/posting";
import { branch, shownRoundName } from "../timeline/state";
import { saveFile } from "../ui";

export interface Stretch {
  fight?: number | undefined;
  from_round?: number | undefined;
  to_round?: number | undefined;
  at?: number;
}

function fetchReplay(wish: Stretch & { tell_all?: boolean; format?: "json" }): Promise<Response> {
  const given = Object.entries({ ...wish, tip: branch.peek()?.tip }).filter(
    ([, value]) => value !== undefined,
  );
  return apiFetch(
    `api/table/replay?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`,
  );
}

const cutOff = () => Promise.reject(new Rejected("unavailable", "The download was cut off. Try again."));

/** Throws `Rejected`, as do the others. */
export async function downloadReplay(stretch: Stretch = {}, tell_all = false): Promise<void> {
  const page = await (await fetchReplay({ ...stretch, tell_all })).blob().catch(cutOff);
  saveFile(page, `${live.peek().name}${tell_all ? ", with its secrets" : ""}.html`);
}

export async function downloadRecap(tell_all = false): Promise<void> {
  const recap = await ask({ type: "recap", tip: branch.peek()?.tip, tell_all });
  const name = `${live.peek().name}${tell_all ? ", with its secrets," : ""} recap.md`;
  saveFile(new Blob([recap], { type: "text/markdown" }), name);
}

/** It is filmed from what the server records for spectators, by the replay's own script, so it holds no secret. */
export function downloadShot(kind: Shot): Promise<void> {
  const { fight, round, name = "" } = currentRound() ?? {};
  const stretch = kind === "picture" ? { at: shownSeq() } : { fight, from_round: round, to_round: round };
  return saveShot(kind, kind === "picture" ? shownRoundName.peek() : name, async () => {
    const [recording, { film }]: [string, { film: Film }] = await Promise.all([
      fetchReplay({ ...stretch, format: "json" }).then((response) => response.text().catch(cutOff)),
      import(/* @vite-ignore */ `${pageBase()}replay.js`).catch(cutOff),
    ]);
    return film(recording, kind);
  });
}
