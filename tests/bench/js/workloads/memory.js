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
    return (await rig("memory", true)).server_bytes;
  }

  const before = await bytesAfter(FIRST);
  const after = await bytesAfter(connections);
  clients[0].move(1);
  await check(clients, [1]);
  return { figures: { idle: { kb_per_connection: (after - before) / connections / 1024 } }, moves: 1 };
}
