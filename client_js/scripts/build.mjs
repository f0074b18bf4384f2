// Builds into the server's static folder without ever leaving it half filled, so a running server keeps working.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const target = fileURLToPath(new URL("../../server/fraylog/static", import.meta.url));
// With --keep, pages that are already open can still load the chunks of the build they came from.
const keep = process.argv.includes("--keep");
const fresh = mkdtempSync(join(tmpdir(), "fraylog-build-"));

try {
  await build({ build: { outDir: fresh, emptyOutDir: true }, logLevel: keep ? "warn" : "info" });
  mkdirSync(target, { recursive: true });
  const page = join(fresh, "index.html");
  cpSync(fresh, target, { recursive: true, filter: (path) => path !== page && !isPresent(path) });
  const next = join(target, `index.${process.pid}`);
  cpSync(page, next);
  renameSync(next, join(target, "index.html"));
  if (!keep) {
    const wanted = new Set(readdirSync(join(fresh, "assets")));
    for (const name of readdirSync(join(target, "assets"))) {
      if (!wanted.has(name)) rmSync(join(target, "assets", name));
    }
  }
} finally {
  rmSync(fresh, { recursive: true });
}

/** An asset's name holds its content hash, so one that is already there need not be written again. */
function isPresent(path) {
  return statSync(join(target, path.slice(fresh.length)), { throwIfNoEntry: false })?.isFile() ?? false;
}
