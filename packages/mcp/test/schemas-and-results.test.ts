import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, it, onTestFinished } from "vitest";
import { createServer } from "./modern-server.mjs";
import { open, place } from "./setup.ts";

async function serving(schemas) {
  const here = place();
  const listed = Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema }));
  const opened = await open(here, { servers: { s: here.faulty([], { LISTED: JSON.stringify(listed) }) } });
  const sent = Object.fromEntries(
    opened.model.requests[0].tools.map((tool) => [tool.function.name, tool.function.parameters]),
  );
  return { ...opened, sent };
}

describe("a server that refuses the old handshake", () => {
  it("works over stdio, and its instructions reach the model", async () => {
    const modern = { command: process.execPath, args: [join(import.meta.dirname, "modern-server.mjs"), "stdio"] };
    const { use, model, notices } = await open(place(), { servers: { modern } });

    expect(notices()).toBe("");
    expect((await use("mcp__modern__double", { amount: 21 })).text).toBe("42");
    expect(model.requests[0].messages[0].content).toContain("Amounts are in cents.");
  });

  it("works over HTTP", async () => {
    const handler = createMcpHandler(createServer, { legacy: "reject" });
    const server = createHttpServer(async (request, response) => {
      const body = request.method === "POST" ? await buffer(request) : undefined;
      const answer = await handler.fetch(new Request(url, { method: request.method, headers: request.headers, body }));
      response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const url = `http://127.0.0.1:${server.address().port}/mcp`;

    const { use, notices } = await open(place(), { servers: { modern: { url } } });
    expect(notices()).toBe("");
    expect((await use("mcp__modern__double", { amount: "21" })).text).toBe("42");
  });
});

describe("schemas", () => {
  it("repairs those that providers refuse", async () => {
    const variant = (name) => ({ type: "object", properties: { [name]: { type: "string" } }, required: [name] });
    const { sent, notices } = await serving({
      list: { type: "object", properties: { rows: { type: "array", items: { type: "array" } } } },
      either: { anyOf: [variant("id"), variant("title")] },
      none: undefined,
    });

    expect(sent.mcp__s__list.properties.rows.items).toEqual({ type: "array", items: {} });
    expect(sent.mcp__s__either).toEqual({
      type: "object",
      properties: { id: { type: "string" }, title: { type: "string" } },
    });
    expect(sent.mcp__s__none).toEqual({ type: "object", properties: {} });
    expect(notices()).toBe("");
  });

  it("leaves out only the tools that cannot be repaired, and names them", async () => {
    const withProperty = (property) => ({ type: "object", properties: { a: property } });
    const bad = {
      text: "nonsense",
      scalar: { type: "string" },
      typo: withProperty({ type: "str" }),
      lost: withProperty({ $ref: "#/$defs/Gone" }),
    };
    const { tools, notices } = await serving({ ...bad, good: { type: "object" } });

    expect(tools).toEqual(["mcp__s__good"]);
    for (const name of Object.keys(bad)) expect(notices()).toContain(`left out: ${name} (`);
  });

  it("decide the type of an argument that the model quoted", async () => {
    const properties = { count: { type: "integer" }, zones: { type: "array" }, zip: { type: "string" } };
    const { use } = await serving({ echo: { type: "object", properties } });
    const { text } = await use("mcp__s__echo", { count: "4", zones: '["north"]', zip: "12345" });
    expect(JSON.parse(text)).toEqual({ count: 4, zones: ["north"], zip: "12345" });
  });
});

it("gives the model a summary and its structured data, but nothing twice", async () => {
  const { use } = await serving({ reply: { type: "object" } });
  const read = async (text, structuredContent) =>
    (await use("mcp__s__reply", { content: [{ type: "text", text }], structuredContent })).text;

  expect(await read("Found 2.", { ids: [7, 9] })).toBe('Found 2.\n{"ids":[7,9]}');
  expect(await read('{ "b": 2, "a": 1 }', { a: 1, b: 2 })).toBe('{ "b": 2, "a": 1 }');
  expect(await read("tea", { result: "tea" })).toBe("tea");
});
