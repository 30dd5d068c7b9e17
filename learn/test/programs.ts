import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Defines `ask(body)`, which sends one request to the model, and `user`, the message with the prompt. */
export const PRELUDE = `
const { OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL } = process.env;
const user = { role: "user", content: process.argv.at(-1) };
async function ask(body) {
  const response = await fetch(OPENAI_BASE_URL + "/chat/completions", {
    method: "POST",
    headers: { authorization: "Bearer " + OPENAI_API_KEY },
    body: JSON.stringify({ model: OPENAI_MODEL, ...body }),
  });
  return (await response.json()).choices?.[0].message.content;
}`;

export const ONE_CALL = "console.log(await ask({ messages: [user] }));";

export function newFolder() {
  return mkdtempSync(join(tmpdir(), "reader "));
}

/** A reader's folder that holds this JavaScript program. */
export function readerFolder(code, config = {}) {
  const dir = newFolder();
  writeFileSync(join(dir, "agent.mjs"), `${PRELUDE}\n${code}`);
  writeFileSync(join(dir, "learn.json"), JSON.stringify({ run: [process.execPath, "{dir}/agent.mjs"], ...config }));
  return dir;
}
