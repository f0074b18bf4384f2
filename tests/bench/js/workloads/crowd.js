// The arena's spectators. They have a process of their own, which gives way to the players':
// otherwise a player's patch would wait in the generator behind thousands of theirs.

import { setPriority } from "node:os";
import { cpuSeconds, join, many, orders } from "../harness.js";
import { arrivals } from "./arrivals.js";

const until = arrivals(await many(orders.spectators, () => join(orders.table)));
setPriority(10);
process.on("disconnect", () => process.exit());
process.on("message", async ({ last }) =>
  process.send({ cpu: cpuSeconds(), times: last && (await until(last)) }),
);
process.send({});
