// The generator's side of a run: its orders, its clock, and readings of the server.

import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { nowMs } from "./clock.js";
import { COMBATANTS, times } from "./game.js";
import "./socket.js";

export const orders = JSON.parse(process.argv[2]);

/**
 * `open()` gives `{table, clients}` with a client in each seat; `join(table, seat)` gives one more, and
 * without a seat, a spectator. A client has `move(place)`, `place(combatant)` and `close()`, and calls its
 * `onChange` after each message that changes its state.
 */
export const { open, join } = (await import(`./adapters/${orders.adapter}.js`)).adapter(orders);

export { nowMs };

export function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

let replies;

/** Calls a method of the Python side's `Rig`. */
export async function rig(method, ...args) {
  replies ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  console.log(JSON.stringify({ method, args }));
  return JSON.parse((await replies.next()).value);
}

/** Starts a timed stretch. The function that it gives ends it, and says who used how much of a core. */
export async function watch(label) {
  const server = await rig("begin", label);
  const [startMs, generator] = [nowMs(), cpuSeconds()];
  return async () => {
    const [seconds, used] = [(nowMs() - startMs) / 1000, cpuSeconds() - generator];
    const after = await rig("end");
    const share = (name) => (after[name] - server[name]) / (after.clock_s - server.clock_s);
    return {
      seconds,
      server_cpu: share("server_s"),
      redis_cpu: share("redis_s"),
      kernel_cpu: share("kernel_s"),
      generator_cpu: used / seconds,
    };
  };
}

/**
 * Does timed work in parts, between which the other contenders have the cores. `part(timed)` does one, and
 * passes the stretch that counts to `timed`. Gives what `watch` says of all those stretches together.
 */
export async function inTurns(label, part) {
  const stretches = [];
  async function timed(work) {
    const stop = await watch(label);
    await work();
    stretches.push(await stop());
  }
  for (let turn = 0; turn < orders.turns; turn++) {
    await rig("giveWay");
    await part(timed);
  }
  const sum = (of) => stretches.reduce((total, stretch) => total + of(stretch), 0);
  const seconds = sum((stretch) => stretch.seconds);
  const mean = (name) => [name, sum((stretch) => stretch[name] * stretch.seconds) / seconds];
  return { ...Object.fromEntries(Object.keys(stretches[0]).map(mean)), seconds };
}

/** Makes many things, few enough at once that no listen queue overflows. */
export async function many(count, make) {
  const made = [];
  let next = 0;
  const work = async () => {
    for (let index = next++; index < count; index = next++) made[index] = await make(index);
  };
  await Promise.all(times(25, work));
  return made;
}

/** Whether the condition came to hold in time. */
export async function within(seconds, condition) {
  const deadline = nowMs() + seconds * 1000;
  while (!condition()) {
    if (nowMs() > deadline) return false;
    await sleep(2);
  }
  return true;
}

/** `places` lists where the first combatants must be. The others must not have moved. */
export async function check(clients, places) {
  const wanted = times(COMBATANTS, (index) => places[index] ?? 0);
  const wrong = (client) => wanted.some((place, index) => client.place(index) !== place);
  if (!(await within(20, () => !clients.some(wrong)))) {
    throw new Error(`A client ended at ${times(COMBATANTS, clients.find(wrong).place)}, not at ${wanted}.`);
  }
}

/** Calls `act` at an even rate, whether or not the server keeps up. */
export async function paced(count, perSecond, act) {
  const startMs = nowMs();
  for (let index = 0; index < count; index++) {
    const waitMs = startMs + (index * 1000) / perSecond - nowMs();
    if (waitMs > 0) await sleep(waitMs);
    act(index);
  }
}

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
