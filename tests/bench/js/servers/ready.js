import { createInterface } from "node:readline";

/** Says that the server listens. Each line of input then asks for a full collection, before memory is read. */
export async function ready() {
  console.log("ready");
  for await (const _ of createInterface({ input: process.stdin })) {
    gc({ type: "major", execution: "sync", flavor: "last-resort" });
    console.log("collected");
  }
  process.exit();
}
