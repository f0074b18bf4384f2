// From no connection to the whole state, decoded, at a table with a long past.

import { setTimeout as sleep } from "node:timers/promises";
import { check, inTurns, join, nowMs, open, percentile } from "../harness.js";

const AT_ONCE = 500;

export async function run({ moves, joins, turns }) {
  const { table, clients } = await open();
  for (let place = 1; place <= moves; place++) {
    clients[0].move(place);
    if (place % AT_ONCE === 0) await check(clients, [place]);
  }

  // A move comes before each join, so that no server can answer with what it sent last time.
  let place = moves;
  async function sample(seat, samples) {
    for (let count = 0; count < joins / turns; count++) {
      clients[0].move(++place);
      await check(clients, [place]);
      const startMs = nowMs();
      const client = await join(table, seat);
      samples.push(nowMs() - startMs);
      await check([client], [place]);
      client.close();
      await sleep(2);
    }
  }

  // Warms both ends up.
  for (let turn = 0; turn < turns; turn++) await sample(undefined, []);
  const [player, spectator] = [[], []];
  await inTurns("join", (timed) =>
    timed(async () => {
      await sample(1, player);
      await sample(undefined, spectator);
    }),
  );
  const figure = (samples) => ({ join_ms: percentile(samples, 0.5) });
  return { figures: { player: figure(player), spectator: figure(spectator) }, moves: place };
}
