import { defineConfig } from "vite";

const banner = "/*! Generated from web/src by `npm run build`. Third-party notices: NOTICES.txt */";

export default defineConfig({
  build: {
    // The server embeds these files by name.
    rolldownOptions: {
      output: { entryFileNames: "app.js", assetFileNames: "app[extname]", postBanner: banner },
    },
    license: { fileName: "NOTICES.txt" },
    modulePreload: false,
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:8080", changeOrigin: false } } },
});
