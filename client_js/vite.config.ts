import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page live under any sub-path.
  base: "./",
  // The content security policy allows no data: addresses for fonts.
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false } },
});
