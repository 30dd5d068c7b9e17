import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { expect, onTestFinished, vi } from "vitest";
import { script } from "../src/script.ts";

export const folder = () => mkdtempSync(join(tmpdir(), "bot-"));
export const texts = (view) => view.messages.map(({ text }) => text);

/** The example's script, with more replies for the messages that `replies` names. It extracts no facts. */
export async function modelWith(replies = {}) {
  const model = await scriptedModel((request) => {
    if (request.isSideCall) return '{"facts":[]}';
    return replies[request.messages.at(-1).content] ?? script(request);
  });
  onTestFinished(model.close);
  return model;
}

export const asRealModel = ({ baseURL }) => ({
  MINI_HERMES_BASE_URL: baseURL,
  MINI_HERMES_API_KEY: "test-key-of-the-server",
  MINI_HERMES_MODEL: "test-model",
});

/** Runs the server as `pnpm start` does, on a port that the system chooses. */
export async function serverProcess(settings) {
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    TMPDIR: folder(),
    PORT: "0",
    DATA_DIR: folder(),
    ...settings,
  };
  const args = ["--conditions=mini-hermes-source", "--import=tsx", "src/main.ts"];
  const child = spawn(process.execPath, args, { cwd: join(import.meta.dirname, ".."), env });
  const ended = once(child, "close");
  function stop(signal = "SIGKILL") {
    child.kill(signal);
    return ended;
  }
  onTestFinished(() => stop());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  await vi.waitFor(() => expect(output).toMatch(/is at http/), 60_000);
  const [, url, port] = /is at (http:\S+:(\d+))/.exec(output);
  return { url, child, stop, output: () => output, env: { ...env, PORT: port } };
}

/** A browser's cookie and one conversation. Each method takes the address of the server that it should ask. */
export async function newVisitor(firstUrl) {
  const cookie = (await fetch(`${firstUrl}/api/conversations`)).headers.get("set-cookie").split(";")[0];
  const id = randomUUID();
  const request = (url, path, body, more) =>
    fetch(`${url}/api/conversations${path}`, {
      headers: { cookie, "content-type": "application/json" },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      ...more,
    });
  const post = async (url, route, body) => lastEvent(await request(url, `/${id}/${route}`, body));
  return {
    id,
    cookie,
    request,
    say: async (url, text) => (await post(url, "messages", { text })).saved,
    decide: async (url, callId, approve = true) => (await post(url, "decisions", { callId, approve })).saved,
    view: async (url) => (await request(url, `/${id}`)).json(),
  };
}

export async function eventsOf(response) {
  expect(response.status).toBe(200);
  const lines = (await response.text()).trim().split("\n\n");
  return lines.map((line) => JSON.parse(line.slice("data: ".length)));
}

export const lastEvent = async (response) => (await eventsOf(response)).at(-1);

export async function readUntil(response, text) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let seen = ""; !seen.includes(text); ) {
    const { done, value } = await reader.read();
    if (done) throw new Error(`The stream ended without ${text}: ${seen}`);
    seen += value;
  }
  return reader;
}
