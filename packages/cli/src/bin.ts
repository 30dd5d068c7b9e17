#!/usr/bin/env node
/** The executable. It moves to the user's folder, runs `main`, and exits with its code. */
import { dirname, resolve } from "node:path";
import { main } from "./main.ts";

// `pnpm agent` runs in the repository's root, and puts the folder where the user typed it in INIT_CWD. Every other
// pnpm script sets that variable too, and child processes inherit it, so we use it only for the `agent` script.
const { INIT_CWD, npm_lifecycle_event, npm_lifecycle_script } = process.env;
const script = npm_lifecycle_script?.match(/packages\/cli\/src\/bin\.ts/)?.[0];
if (INIT_CWD && npm_lifecycle_event === "agent" && script && dirname(resolve(script)) === import.meta.dirname) {
  process.chdir(INIT_CWD);
  delete process.env.INIT_CWD;
}

const code = await main(process.argv.slice(2));

// We must call `exit`, because an open stdin or socket keeps the process alive. It drops queued output, so flush first.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.exit(code);
