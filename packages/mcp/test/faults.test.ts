import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { mcp } from "@mini-hermes/mcp";
import { build } from "esbuild";
import fc from "fast-check";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { FAULTY, isAlive, open, place } from "./setup.ts";

const noneAlive = (pids) => vi.waitFor(() => expect(pids.filter(isAlive)).toEqual([]), 20_000);

async function webServer(respond) {
  const server = createServer(respond).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

describe("a server that does not start", () => {
  it("costs a notice with its last words, and no secret or escape code", async () => {
    const here = place();
    const servers = {
      missing: { command: "no-such-program" },
      lost: { ...here.faulty(), cwd: "nowhere" },
      crashing: here.faulty(["crash", "--password", "flag-secret"], { TOKEN: "env-secret" }),
      noisy: here.faulty(["noisy"]),
    };
    const { notices, use, command } = await open(here, { servers });

    expect(notices()).toMatch(/"missing" did not start: "no-such-program" was not found/);
    expect(notices()).toMatch(/"lost" did not start: its folder .*nowhere does not exist/);
    expect(notices()).toMatch(/"crashing" did not start: it exited with code 1\. .*refused \*\*\* and \*\*\*/);
    expect(notices() + (await command())).not.toMatch(/env-secret|flag-secret|(?!\n)\p{Cc}/u);
    expect((await use("mcp__noisy__cwd")).text).toBe(here.cwd);
  });

  it.each(["silent", "endless"])("is stopped at the deadline when it is %s", async (flag) => {
    const here = place();
    const { notices, tools } = await open(here, { servers: { slow: here.faulty([flag]) }, connectTimeoutMs: 700 });

    expect(notices()).toContain(`"slow" did not start: it gave no answer in 0.7 s`);
    expect(tools).toEqual([]);
    await noneAlive(here.pids());
  });

  it.each([
    [401, /refused access \(HTTP 401\).*"headers"/],
    [404, /answered HTTP 404.*"url"/],
    [200, /did not start: .*content type/],
  ])("explains HTTP %i without the token", async (status, message) => {
    const seen = [];
    const origin = await webServer((request, response) => {
      seen.push(request.headers.authorization);
      response.writeHead(status, { "content-type": "text/html" }).end(`${request.url} ${seen[0]}`);
    });
    const web = { url: `${origin}/path-secret?key=query-secret`, headers: { Authorization: "Bearer header-secret" } };
    const { notices } = await open(place(), { servers: { web } });

    expect(seen[0]).toBe("Bearer header-secret");
    expect(notices()).toMatch(message);
    expect(notices()).not.toContain("secret");
  });

  it.each(["http", "sse"])("gives up on a silent %s address", async (type) => {
    const url = await webServer(() => {});
    const { notices } = await open(place(), { servers: { web: { type, url } }, connectTimeoutMs: 200 });
    expect(notices()).toContain("no answer in 0.2 s");
  });
});

describe("a call", () => {
  it("reports the tool's own error, and a result that is only structured", async () => {
    const here = place();
    const { use } = await open(here, { servers: { s: here.faulty() } });

    expect(await use("mcp__s__refuse")).toMatchObject({ outcome: "error", text: expect.stringContaining("No such") });
    expect((await use("mcp__s__structured")).text).toBe('{"total":3}');
  });

  it.each([
    ["die", /it exited with code 3.*next one reconnects/],
    ["flood", /more than 10 MB.*next one reconnects/],
    ["freeze", /no answer in 2 s.*next one reconnects/],
  ])("to %s is an error, and the next starts a new server", async (tool, message) => {
    const here = place();
    const callTimeoutMs = tool === "freeze" ? 2000 : undefined;
    const { use, command } = await open(here, { servers: { s: here.faulty() }, callTimeoutMs });

    expect((await use(`mcp__s__${tool}`)).text).toMatch(message);
    expect(await command()).toMatch(/^s: down, /);
    expect((await use("mcp__s__pid")).text).toBe(`${here.pids()[1]}`);
    await noneAlive([here.pids()[0]]);
  });

  it("that is only slow times out, and keeps the server", async () => {
    const here = place();
    const { use } = await open(here, { servers: { s: here.faulty() }, callTimeoutMs: 1500 });

    expect((await use("mcp__s__wait")).text).toMatch(/no answer in 1.5 s\.$/);
    expect((await use("mcp__s__pid")).text).toBe(`${here.pids()[0]}`);
  });

  it("stops at an interrupt, and tells the server", async () => {
    const here = place();
    const { use, events } = await open(here, { servers: { s: here.faulty() } });
    const controller = new AbortController();

    const waiting = use("mcp__s__wait", {}, controller.signal);
    await vi.waitUntil(() => events.some(({ type }) => type === "tool_start"), 20_000);
    await new Promise((resolve) => setTimeout(resolve, 200));
    controller.abort();
    expect((await waiting).outcome).toBe("interrupted");
    expect((await use("mcp__s__cancelled")).text).toBe("1");
  });
});

describe("a server's life", () => {
  it("spans the sessions that share a layer, and ends with the last", async () => {
    const here = place();
    const layers = [mcp({ servers: { s: here.faulty() } })];
    const [first, second] = await Promise.all([open(here, {}, { layers }), open(here, {}, { layers })]);
    expect(second.tools).toEqual(first.tools);

    await first.agent.close();
    expect((await second.use("mcp__s__pid")).text).toBe(here.pids().join());
    await second.agent.close();
    expect(here.pids().filter(isAlive)).toEqual([]);
  });

  /** As with npx, the server is not the process that was started. It also ignores SIGTERM and the end of its input. */
  const launched = (here) => ({
    ...here.faulty(),
    command: "sh",
    args: ["-c", `"$0" "$1" stubborn noisy; true`, process.execPath, FAULTY],
  });

  it("ends at close, behind a launcher too", async () => {
    const here = place();
    const { agent, tools } = await open(here, { servers: { s: launched(here) } });
    expect(tools).toContain("mcp__s__pid");

    await agent.close();
    await noneAlive(here.pids());
  });

  // One bundle starts much faster than three runs under tsx. It lies where it can find the packages that it leaves out.
  const cwd = join(import.meta.dirname, "../node_modules/.cache/test-program");
  const contents = `export { mountLayers } from "@mini-hermes/five-module/layer"; export { mcp } from "@mini-hermes/mcp";`;
  beforeAll(() =>
    build({
      stdin: { contents, resolveDir: import.meta.dirname },
      outdir: cwd,
      outExtension: { ".js": ".mjs" },
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      conditions: ["mini-hermes-source"],
      external: ["@modelcontextprotocol/*", "cross-spawn", "jsonc-parser", "openai", "zod"],
    }),
  );
  const NODE = ["--input-type=module"];
  const program = (here, servers, ending) => `
    import { mcp, mountLayers } from "./stdin.mjs";
    const mounted = await mountLayers([mcp(${JSON.stringify({ servers })})], ${JSON.stringify(here)});
    ${ending}`;

  it("ends when the program is killed, and its stderr never shows", async () => {
    const here = place();
    const source = program(here, { s: launched(here) }, "console.log(mounted.tools.length);");
    const child = spawn(process.execPath, [...NODE, "-e", source], { cwd });
    onTestFinished(() => void child.kill("SIGKILL"));
    let stderr = "";
    child.stderr.on("data", (text) => (stderr += text));

    expect(`${(await once(child.stdout, "data"))[0]}`).toBe("9\n");
    child.kill("SIGKILL");
    await noneAlive(here.pids());
    expect(stderr).toBe("");
  });

  it("loads the SDK only when there is a server", async () => {
    const hook = `export function resolve(name, context, next) {
      if (name.startsWith("@modelcontextprotocol/")) throw new Error("SDK loaded");
      return next(name, context);
    }`;
    const url = (source) => `data:text/javascript,${encodeURIComponent(source)}`;
    const forbid = url(`import { register } from "node:module"; register(${JSON.stringify(url(hook))});`);
    const run = async (servers) => {
      const source = program(
        place(),
        servers,
        `console.log(mounted.commands.length && await mounted.commands[0].run("", mounted)); await mounted.close();`,
      );
      return (await promisify(execFile)(process.execPath, [...NODE, "--import", forbid, "-e", source], { cwd })).stdout;
    };
    expect(await run({})).toMatch(/^No MCP servers/);
    expect(await run({ s: place().faulty() })).toMatch(/^s: 0 tools/);
  });
});

it("gives any tools names that a provider takes, each reaching its own tool", async () => {
  const random = fc.sample(fc.string({ unit: "grapheme", minLength: 1, maxLength: 90, size: "max" }), 40);
  const names = [...new Set(["a.b", "a/b", "a_b", `${"long".repeat(20)}1`, `${"long".repeat(20)}2`, ...random])];
  const here = place();
  const listing = (list) => here.faulty([], { NAMES: JSON.stringify(list) });
  const { tools, use } = await open(here, { servers: { "my server": listing(names), my_server: listing(["a.b"]) } });
  const reversed = await open(here, {
    servers: { my_server: listing(["a.b"]), "my server": listing(names.toReversed()) },
  });

  expect(reversed.tools).toEqual(tools);
  const reached = [];
  for (const tool of tools) reached.push((await use(tool)).text);
  expect(reached.sort()).toEqual([...names, "a.b"].sort());
});
