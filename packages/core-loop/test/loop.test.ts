import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { agentLoop, builtinTools, createModel, tool, withContext } from "@mini-hermes/core-loop";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import { build } from "esbuild";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { workspace } from "./workspace.ts";

const weather = tool({
  name: "weather",
  description: "Today's weather in a city.",
  parameters: z.object({ city: z.string(), days: z.number().default(1) }),
  run: (args) => args,
});
const ask = (model, tools = []) => agentLoop(model, [{ role: "user", content: "go" }], tools);

describe("agentLoop", () => {
  it("runs calls in order until the model answers, and only ever adds to the history", async () => {
    const { cwd, at } = workspace();
    const server = await scriptedModel([
      [call("write", { path: "a.txt", content: "hello" }), call("read", { path: "a.txt" })],
      "It says hello.",
    ]);
    const messages = [{ role: "user", content: "go" }];

    expect(await agentLoop(createModel(server), messages, withContext(builtinTools, { cwd }))).toBe("It says hello.");
    expect(readFileSync(at("a.txt"), "utf8")).toBe("hello");
    expect(server.lastToolResult()).toBe("hello");
    expect(server.requests.map((request) => request.messages)).toEqual([messages.slice(0, 1), messages.slice(0, 4)]);
  });

  it.each([
    [call("weather", { city: "Oslo" }), /^{"city":"Oslo","days":1}$/],
    [call("weather", { city: 7 }), /Invalid arguments for weather.*city/s],
    [call("wether"), /no tool named wether/],
    [call("read", { path: "no-such-file" }), /does not exist/],
    [call("bash", { command: "true" }), /^\(no output\)$/],
  ])("answers the call $function.name $function.arguments", async (asked, result) => {
    const server = await scriptedModel([asked, "ok"]);
    await ask(createModel(server), [weather, ...builtinTools]);
    expect(server.lastToolResult()).toMatch(result);
  });

  it("sends reasoning and signatures back as they came", async () => {
    const signed = { ...call("weather", { city: "Oslo" }), extra_content: { google: { thought_signature: "s1" } } };
    const server = await scriptedModel([{ reasoning: "Hmm.", calls: [signed] }, "ok"], { requireReasoning: true });
    await ask(createModel(server), [weather]);
    expect(server.requests[1].messages[1]).toMatchObject({ reasoning_content: "Hmm.", tool_calls: [signed] });
  });
});

describe("createModel", () => {
  it("reports usage, and sends no empty list of tools", async () => {
    const usage = { input: 12, output: 3, cached: 4 };
    const server = await scriptedModel([{ text: "ok", usage }]);
    const seen = [];
    await ask(createModel(server, { onUsage: (each) => seen.push(each) }));

    expect(seen).toEqual([usage]);
    expect(server.requests[0]).not.toHaveProperty("tools");
  });

  it("does not retry", async () => {
    const server = await scriptedModel([{ status: 429 }, "ok"]);
    await expect(ask(createModel(server))).rejects.toMatchObject({ status: 429 });
  });

  it.each(["<html>Welcome</html>", { choices: [] }, { choices: [{}] }])("explains the reply %j", async (body) => {
    const headers = typeof body === "string" ? { "content-type": "text/html" } : {};
    await expect(ask(createModel(await scriptedModel([{ body, headers }])))).rejects.toThrow("Check the base URL");
  });

  it("stops waiting when the signal fires", async () => {
    const server = await scriptedModel([{ delay: Infinity }]);
    await expect(ask(createModel(server, { signal: AbortSignal.timeout(50) }))).rejects.toThrow("aborted");
  });
});

describe("tool", () => {
  it("gives the model a schema in which an argument with a default is optional", () => {
    expect(weather.jsonSchema).toEqual({
      type: "object",
      properties: { city: { type: "string" }, days: { type: "number", default: 1 } },
      required: ["city"],
    });
  });

  it("refuses a name that providers would refuse", () => {
    expect(() => tool({ name: "my tool", description: "", parameters: z.object({}), run: () => "" })).toThrow(
      "1 to 64",
    );
  });
});

describe("the built-in tools", () => {
  it("declare what they touch, and bash declares its command instead", () => {
    const declared = builtinTools.map((each) => [
      each.name,
      each.effects?.({ path: "p" }).map(({ path, access }) => `${access} ${path}`) ?? each.command({ command: "c" }),
    ]);
    const reads = ["R p"];
    const expected = { read: reads, write: ["W p"], ls: reads, grep: reads, find: reads, head: reads, bash: "c" };
    expect(Object.fromEntries(declared)).toEqual(expected);
  });

  it("work inside a one-file bundle", async () => {
    const { cwd, at } = workspace({ ".gitignore": "*.mjs", "a.txt": "needle" });
    const entry = fileURLToPath(new URL("programs/bundled.ts", import.meta.url));
    const options = { bundle: true, format: "esm", platform: "node", conditions: ["mini-hermes-source"] };
    await build({ ...options, entryPoints: [entry], outfile: at("bundle.mjs"), external: ["openai"] });

    expect(execFileSync(process.execPath, ["bundle.mjs"], { cwd, encoding: "utf8" })).toBe("a.txt:1:needle,a.txt,hi\n");
  });
});
