// Builds into the server's static folder without ever leaving it half filled, so a running server keeps working.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";

const target = fileURLToPath(new URL("../../server/fraylog/static", import.meta.url));
// With --keep, pages that are already open can still load the chunks of the build they came from.
const keep = process.argv.includes("--keep");
const logLevel = keep ? "warn" : "info";
const fresh = mkdtempSync(join(tmpdir(), "fraylog-build-"));

try {
  await build({ build: { outDir: fresh, emptyOutDir: true }, logLevel });
  const replay = join(fresh, "replay");
  await build({
    configFile: "vite.replay.config.ts",
    build: { outDir: replay, emptyOutDir: true },
    logLevel,
  });
  mkdirSync(target, { recursive: true });
  cpSync(join(fresh, "assets"), join(target, "assets"), {
    recursive: true,
    filter: (path) => !isPresent(path),
  });
  for (const path of [join(replay, "replay.js"), join(replay, "replay.css"), join(fresh, "index.html")]) {
    const next = join(target, `next.${process.pid}`);
    cpSync(path, next);
    renameSync(next, join(target, basename(path)));
  }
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
