// From no connection to the whole state, decoded, at a table with a long past.

import { setTimeout as sleep } from "node:timers/promises";
import { check, join, nowMs, open, percentile, watch } from "../harness.js";

const AT_ONCE = 500;

export async function run({ moves, joins }) {
  const { table, clients } = await open();
  for (let place = 1; place <= moves; place++) {
    clients[0].move(place);
    if (place % AT_ONCE === 0) await check(clients, [place]);
  }

  // A move comes before each join, so that no server can answer with what it sent last time.
  let place = moves;
  async function median(seat) {
    const samples = [];
    while (samples.length < joins) {
      clients[0].move(++place);
      await check(clients, [place]);
      const startMs = nowMs();
      const client = await join(table, seat);
      samples.push(nowMs() - startMs);
      await check([client], [place]);
      client.close();
      await sleep(2);
    }
    return percentile(samples, 0.5);
  }

  // Warms both ends up.
  await median();
  const stop = await watch("join");
  const figures = { player: { join_ms: await median(1) }, spectator: { join_ms: await median() } };
  await stop();
  return { figures, moves: place };
}
