// What more idle spectators add to the server's resident memory.

import { setTimeout as sleep } from "node:timers/promises";
import { check, join, many, open, rig } from "../harness.js";

// The first connections also pay for code that is loaded and compiled once.
const FIRST = 500;

export async function run({ connections }) {
  const { table, clients } = await open();

  async function bytesAfter(count) {
    clients.push(...(await many(count, () => join(table))));
    await sleep(1100);
    return [await rig("memory", false), await rig("memory", true)].map((read) => read.server_bytes);
  }

  const before = await bytesAfter(FIRST);
  const after = await bytesAfter(connections);
  clients[0].move(1);
  await check(clients, [1]);
  const added = (index) => ({ kb_per_connection: (after[index] - before[index]) / connections / 1024 });
  return { figures: { uncollected: added(0), collected: added(1) }, moves: 1 };
}
