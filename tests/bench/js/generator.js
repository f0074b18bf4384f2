// Runs one workload against one server, and prints its figures. tests/bench/generator.py starts it.

import { orders } from "./harness.js";

const { run } = await import(`./workloads/${orders.workload}.js`);
process.stdout.write(`${JSON.stringify({ result: await run(orders) })}\n`, () => process.exit());
