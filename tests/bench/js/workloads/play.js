// More and more groups play at a human pace, until the slowest hundredth of their waits is too long.

import { setTimeout as sleep } from "node:timers/promises";
import { Group } from "../group.js";
import { many, percentile, rig, watch } from "../harness.js";

// The groups' logs end at all places of a block of entries.
const pastOf = (seed) => (seed * 97) % 256;

export async function run({ board, counts, pause_s, seconds, limit_ms }) {
  let noted = null;
  const note = (kind, ms) => noted?.[kind].push(ms);
  const [groups, figures] = [[], []];
  for (const count of counts) {
    const known = groups.length;
    const newcomers = await many(count - known, async (index) => {
      const group = await Group.gather(board, known + index, note);
      await group.hurry(pastOf(known + index));
      return group;
    });
    groups.push(...newcomers);
    const playing = groups.map((group) => group.play(pause_s * 1000));
    await sleep(2 * pause_s * 1000);
    const stop = await watch(`play-${count}`);
    noted = { command: [], query: [], refused: [] };
    await sleep(seconds * 1000);
    const { command, query, refused } = noted;
    noted = null;
    figures.push({
      tables: count,
      commands_per_s: command.length / seconds,
      queries_per_s: query.length / seconds,
      refused_per_s: refused.length / seconds,
      command_p50_ms: percentile(command, 0.5),
      command_p99_ms: percentile(command, 0.99),
      query_p99_ms: percentile(query, 0.99),
      ...(await stop()),
      server_mb: (await rig("memory")).server_bytes / 2 ** 20,
    });
    for (const group of groups) group.stop();
    await Promise.all(playing);
    if (percentile(command, 0.99) > limit_ms) break;
  }
  return { figures, moves: 0 };
}
