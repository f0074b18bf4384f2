// The arena's spectators. They have a process of their own, which gives way to the players':
// otherwise a player's patch would wait in the generator behind thousands of theirs.

import { setPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { cpuSeconds, join, many, orders } from "../harness.js";
import { hold } from "../socket.js";
import { arrivals } from "./arrivals.js";

// Longer than any server's pause between patches, so that decoding delays nothing that is on its way.
const QUIET_MS = 70;

const until = arrivals(await many(orders.spectators, () => join(orders.table)));
const { quietMs, decode } = hold();
setPriority(10);
process.on("disconnect", () => process.exit());
process.on("message", async ({ last }) => {
  const cpu = cpuSeconds();
  if (!last) return process.send({ cpu });
  await sleep(QUIET_MS);
  process.send({ cpu, times: await until(last, () => quietMs() > QUIET_MS && decode()) });
});
process.send({});
