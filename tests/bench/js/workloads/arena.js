// Open loop: one player moves at a set rate in front of a crowd.

import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { inTurns, nowMs, open, paced, percentile } from "../harness.js";
import { arrivals, MOVER } from "./arrivals.js";

export async function run(orders) {
  const { table, clients } = await open();
  const crowd = fork(new URL("crowd.js", import.meta.url), [JSON.stringify({ ...orders, table })]);
  crowd.on("exit", () => process.exit(1));
  process.on("exit", () => crowd.kill());
  await once(crowd, "message");
  const untilPlayers = arrivals(clients);
  const sentMs = [0];

  async function askCrowd(last) {
    crowd.send({ last });
    return (await once(crowd, "message"))[0];
  }

  const play = (rate, seconds) =>
    paced(Math.ceil(rate * seconds), rate, () => clients[MOVER].move(sentMs.push(nowMs()) - 1));

  // Lets news of the crowd's arrival pass.
  await sleep(1100);
  const figures = {};
  let caughtUp = false;
  for (const rate of orders.rates) {
    // Null once the server has fallen behind for good.
    const delays = { spectator: [], player: [] };
    let crowdSeconds = 0;
    const used = await inTurns(`arena-${rate}`, async (timed) => {
      // After a pause, Linux acknowledges up to 16 segments one by one, which costs the sender a third more.
      await play(rate, orders.warm_s);
      await sleep(1000 / rate);
      const [first, before] = [sentMs.length, await askCrowd()];
      await timed(() => play(rate, orders.seconds / orders.turns));
      const last = sentMs.length - 1;
      const [player, watchers] = await Promise.all([untilPlayers(last), askCrowd(last)]);
      for (const [who, times] of Object.entries({ player, spectator: watchers.times })) {
        delays[who] = times && delays[who]?.concat(sentMs.slice(first).map((ms, n) => times[first + n] - ms));
      }
      crowdSeconds += watchers.cpu - before.cpu;
      caughtUp = player !== null;
    });
    const delay = (who, share) => (delays[who] ? percentile(delays[who], share) : null);
    figures[rate] = {
      spectator_p50_ms: delay("spectator", 0.5),
      spectator_p99_ms: delay("spectator", 0.99),
      player_p50_ms: delay("player", 0.5),
      player_p99_ms: delay("player", 0.99),
      ...used,
      generator_cpu: used.generator_cpu + crowdSeconds / used.seconds,
    };
  }
  return { figures, moves: caughtUp ? sentMs.length - 1 : 0 };
}
