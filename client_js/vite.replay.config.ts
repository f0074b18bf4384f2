import { defineConfig } from "vite";
import page from "./vite.config.ts";

/** The replay file's one script and one style sheet, with all that they need inside them. */
export default defineConfig({
  plugins: [
    {
      // The table loads its dialogs and tools on demand. Nothing in a replay opens one, so they are left out.
      name: "leave-out-what-loads-on-demand",
      resolveDynamicImport: () => ({ id: "left-out", external: true }),
    },
  ],
  build: {
    target: page.build?.target,
    assetsInlineLimit: Number.POSITIVE_INFINITY,
    cssCodeSplit: false,
    modulePreload: false,
    rolldownOptions: {
      input: "src/replay/main.tsx",
      preserveEntrySignatures: "strict",
      output: { entryFileNames: "replay.js", assetFileNames: "replay[extname]" },
    },
  },
});
