// Open loop: one player moves at a set rate in front of a crowd.

import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { nowMs, open, paced, percentile, watch } from "../harness.js";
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
  await play(orders.rates[0], orders.warm_s);
  const figures = {};
  let caughtUp = false;
  for (const rate of orders.rates) {
    const stop = await watch(`arena-${rate}`);
    const [first, before] = [sentMs.length, await askCrowd()];
    await play(rate, orders.seconds);
    const last = sentMs.length - 1;
    const [used, players, watchers] = await Promise.all([stop(), untilPlayers(last), askCrowd(last)]);
    const delay = (times, share) =>
      times &&
      percentile(
        sentMs.slice(first).map((ms, index) => times[first + index] - ms),
        share,
      );
    figures[rate] = {
      spectator_p50_ms: delay(watchers.times, 0.5),
      spectator_p99_ms: delay(watchers.times, 0.99),
      player_p50_ms: delay(players, 0.5),
      player_p99_ms: delay(players, 0.99),
      ...used,
      generator_cpu: used.generator_cpu + (watchers.cpu - before.cpu) / used.seconds,
    };
    caughtUp = players !== null;
  }
  return { figures, moves: caughtUp ? sentMs.length - 1 : 0 };
}
