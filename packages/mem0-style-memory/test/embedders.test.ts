import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { openMemory } from "@mini-hermes/mem0-style-memory";
import { expect, it, onTestFinished, vi } from "vitest";
import { folder } from "../../memory-rules/test/world.ts";
import { byTopic } from "./embedders.ts";

const u = { userId: "u" };

async function holding(embedder, facts) {
  const memory = await openMemory({ url: ":memory:", embedder });
  onTestFinished(() => memory.close());
  await memory.add(
    facts.map((content) => ({ role: "user", content })),
    { ...u, infer: false },
  );
  return memory;
}

async function serve(handle) {
  const server = createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

it("uses an OpenAI-compatible endpoint, whatever the order of its answers", async () => {
  const seen = new Set();
  const host = await serve(async (request, response) => {
    const { model, input } = await json(request);
    seen.add(`${request.url} ${model} ${request.headers.authorization}`);
    const data = (await byTopic(input)).map((embedding, index) => ({ embedding, index }));
    response.end(JSON.stringify({ data: data.reverse() }));
  });
  const memory = await holding({ baseURL: `http://${host}/v1/`, name: "small", apiKey: "k" }, ["A kitten", "Oolong"]);
  expect((await memory.search("pet", u)).results).toMatchObject([{ memory: "A kitten" }]);
  expect([...seen]).toEqual(["/v1/embeddings small Bearer k"]);
});

it("gets past a server's limits on batches and on texts", async () => {
  const host = await serve(async (request, response) => {
    const { input } = await json(request);
    if (input.length > 1 || input[0].length > 300) return response.writeHead(400).end();
    response.end(JSON.stringify({ data: [{ embedding: (await byTopic(input))[0] }] }));
  });
  const memory = await holding({ baseURL: `http://${host}`, name: "small" }, ["A kitten. ".repeat(50), "Oolong"]);
  expect(await memory.search("pet", u)).toEqual({ results: [expect.objectContaining({ score: 0.4 })] });
});

it("reports a refusal without the key that the server quotes", async () => {
  const host = await serve((request, response) => response.writeHead(401).end(request.headers.authorization));
  const memory = await holding({ baseURL: `http://${host}`, name: "small", apiKey: "my-key" }, ["A kitten"]);
  const { warnings } = await memory.search("pet", u);
  expect(warnings[0]).toContain("HTTP 401");
  expect(warnings.join()).not.toContain("my-key");
});

it.each([[[]], [[[Number.NaN]]], [undefined]])("reports an embedder that returns %j", async (vectors) => {
  const memory = await holding(async () => vectors, ["A kitten"]);
  expect((await memory.search("kitten", u)).warnings[0]).toContain("one list of numbers for each text");
});

it("takes a vector of zeros as close to nothing", async () => {
  const memory = await holding(async (texts) => texts.map(() => [0, 0]), ["A kitten", "Oolong"]);
  expect(await memory.search("kitten", u)).toEqual({ results: [expect.objectContaining({ memory: "A kitten" })] });
});

it("keeps the password of a PostgreSQL URL out of its error", async () => {
  const host = await serve(() => {});
  const error = await openMemory({ url: `postgres://me:hunter22@${host}/db` }).catch((thrown) => thrown);
  expect(error.message).toMatch(/postgres:\/\/127.*cannot be opened.*pgvector/);
  expect(error.message).not.toContain("hunter22");
});

it.runIf(process.env.TEST_EMBEDDINGS)("finds meaning with the real MiniLM", { timeout: 600_000 }, async () => {
  const facts = ["My kitten is called Miso", "I cycle to the office", "Peanuts give me a rash"];
  const memory = await holding({ local: "Xenova/all-MiniLM-L6-v2" }, facts);
  const queries = ["pet cat", "commuting by bike", "food allergies"];
  for (const [index, query] of queries.entries()) {
    expect((await memory.search(query, u)).results[0]).toMatchObject({ memory: facts[index], signals: { keyword: 0 } });
  }
  expect(await memory.search("quarterly tax filing", u)).toEqual({ results: [] });
});

it.each([1, 2])("embeds the whole text after the server has failed %i times", async (failures) => {
  const embedded = [];
  const host = await serve(async (request, response) => {
    const { input } = await json(request);
    if (failures-- > 0) return response.writeHead(500).end();
    embedded.push(...input);
    response.end(JSON.stringify({ data: (await byTopic(input)).map((embedding) => ({ embedding })) }));
  });
  const text = `${"Some words. ".repeat(30)}A kitten`;
  const memory = await holding({ baseURL: `http://${host}`, name: "small" }, [text]);
  expect(embedded.at(-1)).toBe(text);
  expect((await memory.search("pet", u)).results).toMatchObject([{ memory: text }]);
});

it("sends prefixes, and no encoding format", async () => {
  const bodies = [];
  const host = await serve(async (request, response) => {
    bodies.push(await json(request));
    response.end(JSON.stringify({ data: [{ embedding: [1, 0] }] }));
  });
  const embedder = { baseURL: `http://${host}`, name: "e5", queryPrefix: "query: ", documentPrefix: "passage: " };
  await (await holding(embedder, ["A kitten"])).search("pet", u);
  expect(bodies).toEqual([
    { model: "e5", input: ["passage: A kitten"] },
    { model: "e5", input: ["query: pet"] },
  ]);
});

it("gives up on a server that never answers", async () => {
  const notices = [];
  const host = await serve(() => vi.advanceTimersByTime(30_000));
  const embedder = { baseURL: `http://${host}`, name: "small" };
  const memory = await openMemory({ url: ":memory:", embedder, onNotice: (text) => notices.push(text) });
  onTestFinished(() => memory.close());
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await memory.add("A kitten", { ...u, infer: false }).finally(() => vi.useRealTimers());
  expect(notices).toEqual([expect.stringContaining("timed out after 30 seconds")]);
});

it("refuses an unknown pooling", async () => {
  const embedder = { local: "some/model", pooling: "max" };
  await expect(openMemory({ url: ":memory:", embedder })).rejects.toThrow("mean, cls, last_token");
});

it.runIf(process.env.TEST_EMBEDDINGS)("loads a model from a relative folder, with either pooling", async () => {
  const runtime = "@huggingface/transformers";
  const model = join((await import(runtime)).env.cacheDir, "Xenova", "all-MiniLM-L6-v2");
  const dir = folder();
  mkdirSync(join(dir, "models"));
  symlinkSync(model, join(dir, "models", "minilm"));
  const cwd = vi.spyOn(process, "cwd").mockReturnValue(dir);
  onTestFinished(() => cwd.mockRestore());

  const similarities = [];
  for (const pooling of ["mean", "cls"]) {
    const memory = await holding({ local: "models/minilm", pooling }, ["My kitten is called Miso"]);
    similarities.push((await memory.search("pet cat", u)).results[0].signals.semantic);
  }
  expect(similarities[0]).not.toBeCloseTo(similarities[1]);
});
