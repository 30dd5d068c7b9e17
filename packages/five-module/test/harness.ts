import { mkdtempSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAgent, tool } from "@mini-hermes/five-module";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { onTestFinished } from "vitest";
import { z } from "zod";

export const folder = () => mkdtempSync(join(tmpdir(), "t-"));

/** An agent on a scripted model, in a new folder, with no waiting between retries. */
export async function start(script, { server, model: modelOptions, onEvent, ...options } = {}) {
  const model = await scriptedModel(script, server);
  const events = [];
  const cwd = options.cwd ?? folder();
  const agent = createAgent({
    model: { ...model, ...modelOptions },
    retry: { baseMs: 0 },
    onEvent(event) {
      events.push(event);
      onEvent?.(event);
    },
    ...options,
    cwd,
  });
  onTestFinished(() => agent.close().finally(model.close));
  const history = async () => (await agent.inspect()).messages;
  return { agent, model, cwd, events, history, of: (type) => events.filter((event) => event.type === type) };
}

export const simpleTool = (name, run, more = {}) =>
  tool({ name, description: name, parameters: z.looseObject({}), effects: () => [], run, ...more });

/** A promise that the test settles by hand. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

export async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { server, address: `http://127.0.0.1:${server.address().port}` };
}
