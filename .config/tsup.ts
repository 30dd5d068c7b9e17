import { defineConfig } from "tsup";

// Shared by every package; each names its own entry points in its build script.
export default defineConfig({ format: "esm", target: "node20", dts: true, clean: true, removeNodeProtocol: false });
