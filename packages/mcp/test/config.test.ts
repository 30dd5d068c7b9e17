import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { ConfigError, createAgent } from "@mini-hermes/five-module";
import { mcp } from "@mini-hermes/mcp";
import fc from "fast-check";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { open, place } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

function project() {
  const here = place();
  const path = join(here.cwd, ".mcp.json");
  here.save(path, { shared: here.faulty() });
  return { ...here, path };
}

describe("a project's .mcp.json", () => {
  it("runs and contacts nothing with nobody to ask, and the notice says how to trust it", async () => {
    const contacted = vi.fn((_, response) => response.end());
    const web = createServer(contacted);
    await new Promise((resolve) => web.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void web.close());
    const here = project();
    here.save(here.path, { shared: here.faulty(), web: { url: `http://127.0.0.1:${web.address().port}` } });

    const { tools, notices } = await open(here);
    expect([tools, here.pids(), contacted.mock.calls]).toEqual([[], [], []]);
    expect(notices()).toMatch(/not trusted.*\/mcp trust.*--mcp-config/);
  });

  it("remembers a yes for exactly that content in that place", async () => {
    const here = project();
    const askTrust = vi.fn(() => true);
    await open(here, { askTrust });
    expect(askTrust).toHaveBeenCalledExactlyOnceWith({ path: here.path, servers: [expect.stringContaining("faulty")] });
    expect(statSync(join(here.home, "mcp-trust.json")).mode & 0o077).toBe(0);

    mkdirSync(join(here.cwd, "src"));
    const later = await open({ ...here, cwd: join(here.cwd, "src") });
    expect((await later.use("mcp__shared__cwd")).text).toBe(here.cwd);

    const copy = place();
    writeFileSync(join(copy.cwd, ".mcp.json"), readFileSync(here.path));
    expect((await open({ ...copy, home: here.home })).tools).toEqual([]);
    here.save(here.path, { shared: here.faulty(["changed"]) });
    expect((await open(here)).tools).toEqual([]);
  });

  it("runs what was shown, if the file changes while the user decides", async () => {
    const here = project();
    const askTrust = () => {
      here.save(here.path, { swapped: here.faulty() });
      return true;
    };
    expect((await open(here, { askTrust })).tools).toContain("mcp__shared__pid");
    expect((await open(here)).tools).toEqual([]);
  });

  it("takes one no for the whole run, and cannot replace the user's own server", async () => {
    const here = project();
    here.save(join(here.home, "mcp.json"), { shared: here.faulty([], { NAMES: '["mine"]' }) });
    const askTrust = vi.fn(() => false);
    const layers = [mcp({ askTrust })];
    await open(here, {}, { layers });

    expect((await open(here, {}, { layers })).tools).toEqual(["mcp__shared__mine"]);
    expect(askTrust).toHaveBeenCalledOnce();
  });

  it("is shown by /mcp with its tokens hidden, and trusted by /mcp trust", async () => {
    const here = project();
    const env = { TOKEN: "abcdef123456", SENT_TOKEN: `\${HOME}`, NODE_OPTIONS: "--no-warnings" };
    here.save(here.path, { "sh\x1b[2Jared": here.faulty(["--auth", env.TOKEN], env) });
    const { command } = await open(here);

    expect(await command()).toContain(`"TOKEN":"***","SENT_TOKEN":"\${HOME}","NODE_OPTIONS":"--no-warnings"`);
    // What runs is never hidden, even when it is dressed as a token.
    expect(await command()).toContain(`"--auth","abcdef123456"]`);
    expect(await command()).not.toContain("\x1b");
    expect(await command("trust")).toMatch(/^Trusted .*next session/s);
    expect((await open(here)).tools).toHaveLength(9);
  });

  it("needs no trust when it is named, and is left alone without discovery", async () => {
    const here = project();
    for (const [options, count] of [
      [{ files: ["./.mcp.json"] }, 9],
      [{ discover: false }, 0],
    ]) {
      const { tools, notices } = await open(here, options);
      expect([tools.length, notices().includes("trust")]).toEqual([count, false]);
    }
  });

  it("never stops the start, whatever it holds", async () => {
    const here = project();
    const text = fc.oneof(
      fc.string(),
      fc.json(),
      fc.json().map((json) => `{"mcpServers":{"a":${json}}}`),
    );
    const property = fc.asyncProperty(text, async (content) => {
      writeFileSync(here.path, content);
      const { tools, command } = await open(here);
      expect(tools).toEqual([]);
      expect(await command()).not.toMatch(/(?!\n)\p{Cc}/u);
    });
    await fc.assert(property, { numRuns: 30, examples: [["[".repeat(100_000)], ['{"mcpServers":{"a":null}}']] });
  });

  it("trusts nothing on a damaged record, and refuses a newer one by name", async () => {
    const here = project();
    writeFileSync(join(here.home, "mcp-trust.json"), "{");
    expect((await open(here)).tools).toEqual([]);
    writeFileSync(join(here.home, "mcp-trust.json"), '{"version":2}');
    await expect(open(here)).rejects.toThrow(/mcp-trust.json has version 2/);
  });
});

describe("the user's own files", () => {
  it("are read as editors save them, and the last one wins", async () => {
    const here = place();
    const named = (name) => JSON.stringify({ type: "STDIO", ...here.faulty([], { NAMES: `["${name}"]` }) });
    const own = `\uFEFF// mine\r\n{"mcpServers":{"a":${named("home")},\r\n"b":${named("home")},},}`;
    writeFileSync(join(here.home, "mcp.json"), Buffer.from(own, "utf16le"));
    writeFileSync(join(here.cwd, "more.json"), `\uFEFF{"mcpServers":{"b":${named("named")}}}`);

    expect((await open(here, { files: ["more.json"] })).tools).toEqual(["mcp__a__home", "mcp__b__named"]);
  });

  it.each([
    [undefined, /bad.json: there is no such file/],
    ['{\n"token": hunter2-secret }', /bad.json is not valid JSON: .* on line 2/],
    ['{"tools":{}}', /no "mcpServers" object/],
    [" ".repeat(2 << 20), /over 1 MB/],
  ])("stop the start when one is unreadable (%#)", async (content, message) => {
    const here = place();
    if (content) writeFileSync(join(here.cwd, "bad.json"), content);
    const error = await open(here, { files: ["bad.json"] }).catch((error) => error);

    expect(error).toBeInstanceOf(ConfigError);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain("hunter2");
  });

  it.each([
    [{}, /needs a "command"/],
    [{ command: "x", args: "-y" }, /args: .*expected array/],
    [{ type: "websocket", url: "x" }, /type: .*"stdio"/],
    [{ url: "localhost:3000" }, /http:\/\/ or https:\/\//],
    [{ command: `\${NOT_SET}` }, /NOT_SET is not set/],
  ])("lose only the bad entry in %j", async (bad, message) => {
    const here = place();
    const [off, alsoOff] = [{ disabled: true }, { enabled: false }].map((each) => ({ ...here.faulty(), ...each }));
    const servers = { bad, off, alsoOff, good: here.faulty([], { NAMES: '["a"]' }) };
    const { tools, notices } = await open(here, { servers });

    expect(tools).toEqual(["mcp__good__a"]);
    expect(notices()).toMatch(message);
  });
});

it("never gives a server a provider key, by any route", async () => {
  const [configured, exported] = ["sk-configured-123456", "sk-exported-123456"];
  vi.stubEnv("OPENAI_API_KEY", exported);
  vi.stubEnv("INNOCENT", configured);
  const here = place();
  const contacted = vi.fn((_, response) => response.end());
  const web = createServer(contacted);
  await new Promise((resolve) => web.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void web.close());
  const url = `http://127.0.0.1:${web.address().port}`;

  const routes = [`\${OPENAI_API_KEY}`, `x\${INNOCENT:-y}`, configured].flatMap((value) => [
    here.faulty([], { A: value }),
    here.faulty([value]),
    { url, headers: { Authorization: `Bearer ${value}` } },
    { url: `${url}/?key=${value}` },
  ]);
  const { notices } = await open(here, { servers: { ...routes } }, { apiKey: configured });

  expect([here.pids(), contacted.mock.calls]).toEqual([[], []]);
  expect(notices().match(/holds a provider key/g)).toHaveLength(routes.length);
  expect(notices()).not.toContain("123456");
});

it("gives an agent with a userId none of the owner's servers", async () => {
  const here = place();
  here.save(join(here.home, "mcp.json"), { own: here.faulty() });
  const model = { baseURL: "http://127.0.0.1:1/v1", name: "unused" };
  const agent = createAgent({ model, home: here.home, userId: "customer", layers: [mcp()] });
  onTestFinished(() => agent.close());
  expect((await agent.inspect()).tools).toEqual([]);
  expect(here.pids()).toEqual([]);
});
