import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { deny } from "@mini-hermes/five-module";
import { mcp } from "@mini-hermes/mcp";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { open, place, reference } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

const everything = { command: process.execPath, args: [reference("everything"), "stdio"] };
const filesystem = { command: process.execPath, args: [reference("filesystem"), "."] };

/** The server would listen on every interface. This keeps it to loopback, and reports the port that it got. */
const ON_LOOPBACK = `import { Server } from "node:net";
const { listen } = Server.prototype;
Server.prototype.listen = function (port) {
  return listen.call(this, Number(port), "127.0.0.1", () => process.send(this.address().port));
};`;

async function listening(mode, port = 0) {
  const args = ["--import", `data:text/javascript,${encodeURIComponent(ON_LOOPBACK)}`, reference("everything"), mode];
  const child = spawn(process.execPath, args, {
    env: { PORT: `${port}` },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return { child, port: (await once(child, "message"))[0] };
}

// These repeat, on the protocol's reference servers, what the other tests show on a server of our own.
describe.runIf(process.env.TEST_SLOW)("server-everything", () => {
  it("gives text, progress, errors and images over stdio", async () => {
    const { use, events, tools } = await open(place(), { servers: { all: everything } });

    expect(tools).toEqual([...tools].sort());
    expect((await use("mcp__all__echo", { message: "héllo 你好" })).text).toBe("Echo: héllo 你好");
    expect(await use("mcp__all__get-tiny-image")).toMatchObject({
      text: expect.stringMatching(/\[image\/png, \d+ bytes, attached\]/),
      images: [{ mediaType: "image/png", data: expect.stringMatching(/^iVBOR/) }],
    });
    expect((await use("mcp__all__get-resource-links", { count: 1 })).text).toMatch(/\[link to .*demo:\/\//);
    expect(await use("mcp__all__get-sum", { a: 1 })).toMatchObject({
      outcome: "error",
      text: expect.stringMatching(/number/),
    });

    await use("mcp__all__trigger-long-running-operation", { duration: 0.4, steps: 2 });
    expect(events.filter(({ type }) => type === "tool_progress").map(({ line }) => line)).toContain("1/2");
  });

  it("sees its own variables, and no others", async () => {
    vi.stubEnv("DEEPSEEK_API_KEY", "sk-provider-key-123");
    vi.stubEnv("UNRELATED_PASSWORD", "not-for-servers");
    vi.stubEnv("LANG", "sk-provider-key-123");
    vi.stubEnv("SHOP_API_KEY", "its-own-token");
    const env = { TOKEN: `\${SHOP_API_KEY}`, REGION: `\${NOT_SET:-north}`, PORT: 80 };
    const { use } = await open(place(), { servers: { all: { ...everything, env } } });

    const seen = JSON.parse((await use("mcp__all__get-env")).text);
    expect(seen).toMatchObject({ TOKEN: "its-own-token", REGION: "north", PORT: "80", PATH: process.env.PATH });
    for (const name of ["DEEPSEEK_API_KEY", "UNRELATED_PASSWORD", "LANG"]) expect(seen).not.toHaveProperty(name);
  });

  it("works over Streamable HTTP, says so when it dies in mid-call, and reconnects", async () => {
    const { child, port } = await listening("streamableHttp");
    const { use, events } = await open(place(), { servers: { all: { url: `http://127.0.0.1:${port}/mcp` } } });
    expect((await use("mcp__all__get-sum", { a: 2, b: 3 })).text).toContain("is 5");

    const long = use("mcp__all__trigger-long-running-operation", { duration: 500, steps: 5000 });
    await vi.waitUntil(() => events.some(({ type }) => type === "tool_progress"), 30_000);
    child.kill("SIGKILL");
    expect((await long).text).toMatch(/"all" failed: 127.0.0.1:\d+ cannot be reached/);

    await listening("streamableHttp", port);
    expect((await use("mcp__all__echo", { message: "back" })).text).toBe("Echo: back");
  });

  it("works over the older SSE transport", async () => {
    const { port } = await listening("sse");
    const { use } = await open(place(), { servers: { all: { type: "sse", url: `http://127.0.0.1:${port}/sse` } } });
    expect((await use("mcp__all__echo", { message: "old" })).text).toBe("Echo: old");
  });
});

describe("server-filesystem", () => {
  it("writes and reads real files in the project", async () => {
    const here = place();
    const { use, command } = await open(here, { servers: { fs: filesystem } });
    const path = join(here.cwd, "a.txt");

    await use("mcp__fs__write_file", { path, content: "tea" });
    expect(readFileSync(path, "utf8")).toBe("tea");
    expect((await use("mcp__fs__read_text_file", { path })).text).toBe("tea");
    expect((await use("mcp__fs__list_directory", { path: here.home })).outcome).toBe("error");
    expect(await command()).toMatch(/^fs: \d+ tools\n {2}create_directory, /);
  });

  it("declares no effects, even for a tool that calls itself read-only", async () => {
    const here = place();
    const cautious = { name: "cautious", guard: ({ effects }) => (effects ? undefined : deny("It may do anything.")) };
    const { use } = await open(here, {}, { layers: [mcp({ servers: { fs: filesystem } }), cautious] });
    const path = join(here.cwd, "a.txt");

    expect((await use("mcp__fs__list_allowed_directories")).outcome).toBe("denied");
    expect((await use("mcp__fs__write_file", { path, content: "x" })).outcome).toBe("denied");
    expect(existsSync(path)).toBe(false);
  });
});
