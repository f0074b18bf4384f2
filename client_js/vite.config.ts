import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page live under any sub-path.
  base: "./",
  build: {
    // OBS 30 has Chromium 103. This lowers the syntax of scripts and styles; src/polyfills.ts does the rest.
    target: ["chrome103", "firefox115", "safari16"],
    // The content security policy allows no data: addresses for fonts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
});
