#!/usr/bin/env node
/** The process around `main`: which folder it starts in, and how it ends. */
import { dirname, resolve } from "node:path";
import { main } from "./main.ts";

// `pnpm agent` starts in the repository, and names the folder where it was typed in INIT_CWD. Other scripts set
// that too, and children inherit it, so it counts only for this script and only once.
const { INIT_CWD, npm_lifecycle_event, npm_lifecycle_script } = process.env;
const script = npm_lifecycle_script?.match(/packages\/cli\/src\/bin\.ts/)?.[0];
if (INIT_CWD && npm_lifecycle_event === "agent" && script && dirname(resolve(script)) === import.meta.dirname) {
  process.chdir(INIT_CWD);
  delete process.env.INIT_CWD;
}

const code = await main(process.argv.slice(2));

// An open stdin or an idle socket would keep the process alive, but `exit` drops output that is still queued.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
process.exit(code);
