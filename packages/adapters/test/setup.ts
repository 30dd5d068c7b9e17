import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";

// With these set, LangChain would send a trace of each test to its own service.
for (const name of Object.keys(process.env)) if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];

export const save = (path) => call("save_file", { path, content: "new" });
export const sent = (request) => JSON.stringify(request.messages);
export const viaJson = (value) => JSON.parse(JSON.stringify(value));
export const simple = (name, run, rest = {}) => ({ name, description: name, parameters: z.object({}), run, ...rest });

/** The test fails if the model is sent a history that a provider would refuse. */
export async function modelOf(script) {
  const model = await scriptedModel(script);
  onTestFinished(() => {
    expect(model.refusals).toEqual([]);
    return model.close();
  });
  return model;
}

/** A project with these files, an empty home folder, and a tool of the application's own that writes there. */
export function project(files = {}) {
  const [cwd, home] = ["project-", "home-"].map((name) => realpathSync(mkdtempSync(join(tmpdir(), name))));
  function write(path, content) {
    mkdirSync(dirname(resolve(cwd, path)), { recursive: true });
    writeFileSync(resolve(cwd, path), content);
  }
  for (const [path, content] of Object.entries(files)) write(path, content);
  const notices = [];
  const onEvent = ({ type, text }) => type === "notice" && notices.push(text);
  const saveFile = {
    name: "save_file",
    description: "Save text to a file.",
    parameters: z.object({ path: z.string(), content: z.string() }),
    effects: ({ path }) => [{ path, access: "W" }],
    run: ({ path, content }) => write(path, content) ?? `Saved ${path}.`,
  };
  const read = (path) => (existsSync(resolve(cwd, path)) ? readFileSync(resolve(cwd, path), "utf8") : undefined);
  return { options: { cwd, home, onEvent }, saveFile, read, notices };
}
