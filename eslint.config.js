import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["target", "dist", "test-results"]),
  js.configs.recommended,
  typescript.configs.strict,
);
