import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "src/schema.d.ts", "test-results"] },
  js.configs.recommended,
  typescript.configs.strict,
);
