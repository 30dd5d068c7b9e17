import { request } from "node:http";
import { inspect } from "node:util";
import { createAgent, digest, sessionStore } from "@mini-hermes/five-module";
import { call, scriptedModel } from "@mini-hermes/scripted-model";
import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { folder, listen, simpleTool, start } from "./harness.ts";

afterEach(() => vi.unstubAllEnvs());

const failure = (agent) =>
  agent.run("go").then(
    () => expect.unreachable(),
    (error) => error,
  );
const error = (status, fields) => ({ status, body: { error: { message: "No.", ...fields } } });
const says = (content, finish_reason = null) => ({ choices: [{ delta: { content }, finish_reason }] });
const keysOf = (model) => model.requests.map(({ headers }) => headers.authorization.slice(7));

describe("a passing fault", () => {
  // #region retried
  it.each([
    ["429", { status: 429 }],
    ["500", { status: 500 }],
    ["503 with a web page", { status: 503, body: "<html>Busy</html>" }],
    ["408", { status: 408 }],
    ["OpenRouter's passing 402", error(402, { metadata: { limit_source: "openrouter_in_flight_budget" } })],
    ["a cut socket", { text: "The answer is 4", end: "cut" }],
    ["a stream that just ends", { text: "The answer is 4", end: "close" }],
    ["an error event", { text: "The answer is 4", end: "error" }],
    ["an error line", { chunks: [says("4"), 'error: {"message":"slot lost"}\n\n', "data: [DONE]\n\n"] }],
    ["a torn event", { chunks: [says("4"), 'data: {"choi'] }],
    ["a server out of resources", { text: "4", finish: "insufficient_system_resource" }],
    ["an aborted reply", { text: "4", finish: "aborted" }],
    ["an unknown finish reason", { text: "4", finish: "network_error" }],
    ["an empty reply", ""],
    ["reasoning and nothing else", { reasoning: "Hmm." }],
    ["a web page with status 200", { body: "<html>Sign in</html>", headers: { "content-type": "text/html" } }],
  ])("%s is retried, and leaves nothing behind", async (_, fault) => {
    let shown = "";
    const onEvent = (event) => {
      if (event.type === "text") shown += event.text;
      if (event.type === "retry") shown = "";
    };
    const { agent, history } = await start([fault, "42"], { onEvent });

    expect((await agent.run("go")).text).toBe("42");
    expect(shown).toBe("42");
    expect((await history()).map(({ content }) => content)).toEqual(["go", "42"]);
  });
  // #endregion retried

  it.each([
    { text: "4", end: "stall" },
    { text: "4", delay: Infinity },
  ])("a stall is retried: %o", async (fault) => {
    const { agent, of } = await start(({ messages }) => (of("retry").length && messages ? "42" : fault), {
      retry: { baseMs: 0, stallMs: 200 },
    });
    expect((await agent.run("go")).text).toBe("42");
    expect(of("retry")[0].reason).toMatch(/took too long/);
  });

  it("a kept connection that the server has closed is replaced without a retry", async () => {
    const used = new WeakSet();
    const { address } = await listen(({ socket }, response) => {
      if (used.has(socket)) return socket.destroy();
      used.add(socket);
      response.end(`data: ${JSON.stringify(says("42", "stop"))}\n\n`);
    });
    const agent = createAgent({ model: { baseURL: address, name: "m" }, retry: { retries: 0 } });
    for (const prompt of ["one", "two", "three"]) expect((await agent.run(prompt)).text).toBe("42");
  });

  it("keep-alive comments do not hold a request for ever", async () => {
    const { address } = await listen((_, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      const timer = setInterval(() => response.write(": keep-alive\n\n"), 20);
      response.on("close", () => clearInterval(timer));
    });
    const agent = createAgent({ model: { baseURL: address, name: "m" }, retry: { retries: 0, stallMs: 150 } });
    expect((await failure(agent)).kind).toBe("timeout");
  });

  it.each([
    ["no finish reason but [DONE]", { chunks: [says("42"), "data: [DONE]\n\n"] }],
    ["a finish reason but no [DONE]", { chunks: [": ping\n\n", says("42", "stop")] }],
    ["content in parts", { deltas: [{ content: [{ type: "text", text: "42" }] }] }],
    ["plain JSON for a stream", { body: { choices: [{ message: { content: "42" }, finish_reason: "stop" }] } }],
  ])("a whole reply with %s is accepted", async (_, reply) => {
    expect((await (await start([reply])).agent.run("go")).text).toBe("42");
  });

  it("waits longer each time, and as told by Retry-After, up to a cap", async () => {
    const hints = [
      { "retry-after-ms": "7" },
      { "retry-after": "86400" },
      { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" },
    ];
    const script = [{ status: 500 }, { status: 500 }, ...hints.map((headers) => ({ status: 429, headers })), "ok"];
    const { agent, of } = await start(script, { retry: { retries: 5, baseMs: 10, maxMs: 50 } });
    await agent.run("go");

    const [first, second, ...told] = of("retry").map(({ delayMs }) => delayMs);
    expect([first >= 10 && first <= 15, second >= 20 && second <= 30]).toEqual([true, true]);
    expect(told).toEqual([7, 50, 50]);
  });
});

describe("a lasting fault", () => {
  it.each([
    ["billing", 1, { status: 402 }],
    ["billing", 1, error(429, { type: "insufficient_quota", code: "credit_balance_exhausted" })],
    ["auth", 1, { status: 401 }],
    ["auth", 1, { status: 400, body: [{ error: { code: 400, message: "API key not valid." } }] }],
    ["model", 1, { status: 404 }],
    ["model", 1, error(400, { message: "Unknown parameter." })],
    ["blocked", 1, { status: 403, body: "Connection blocked by network allowlist" }],
    ["blocked", 1, { text: "Here is how", finish: "content_filter" }],
    ["blocked", 1, { text: "Here is how", finish: "content_filter: PROHIBITED_CONTENT" }],
    ["blocked", 1, error(400, { message: "Content Exists Risk" })],
    ["auth", 1, error(400, { message: "Please pass a valid API key" })],
    ["billing", 1, error(400, { message: "Your credit balance is too low" })],
    ["model", 1, { reasoning: "Hmm.", finish: "length" }],
    ["context", 1, error(400, { code: "context_length_exceeded" })],
    ["rate-limit", 5, error(429, { message: "Rate limit reached: input tokens exceed 30000 per minute." })],
    ["model", 5, ""],
    ["network", 5, { text: "4", end: "cut" }],
  ])("of kind %s takes %i request(s) and is explained: %j", async (kind, requests, fault) => {
    const { agent, model, history } = await start(() => fault);
    const thrown = await failure(agent);

    expect([thrown.kind, model.requests.length]).toEqual([kind, requests]);
    expect(thrown.message).toMatch(/^.+\nWhy: .+\nWhat to do: .+$/);
    expect((await history()).map(({ role }) => role)).toEqual(["user"]);
  });

  it("says that a local server is not running", async () => {
    const gone = await scriptedModel([]);
    await gone.close();
    const thrown = await failure(createAgent({ model: gone }));
    expect(thrown.kind).toBe("local-server");
    expect(thrown.message).toContain(gone.baseURL);
  });

  it.each([
    { message: "flat reason" },
    [{ error: { message: "flat reason" } }],
    { detail: "flat reason" },
    "flat reason",
  ])("keeps the reason in the body %j", async (...[body]) => {
    expect((await failure((await start([{ status: 400, body }])).agent)).why).toContain("flat reason");
  });

  it("reads only the start of an endless error body, and follows no redirect", async () => {
    const other = await scriptedModel(["leaked"]);
    const { address } = await listen(({ url }, response) => {
      if (url.startsWith("/moved"))
        return response.writeHead(307, { location: `${other.baseURL}/chat/completions` }).end();
      response.writeHead(400).write("x".repeat(1e6));
    });
    expect((await failure(createAgent({ model: { baseURL: address, name: "m" } }))).message.length).toBeLessThan(1200);
    expect((await failure(createAgent({ model: { baseURL: `${address}/moved`, name: "m" } }))).why).toMatch(
      /redirects/,
    );
    expect(other.requests).toEqual([]);
  });

  it("never shows a key that the server echoes", async () => {
    const apiKey = "my-very-private-key";
    const { agent } = await start([error(401, { message: `Bad key ${apiKey}` })], { model: { apiKey } });
    expect(inspect(await failure(agent), { depth: 9 })).not.toContain(apiKey);
  });

  it.each([
    "This model's maximum context length is 8192 tokens. However, you requested 50000 output tokens.",
    "max_tokens=50000 cannot be greater than max_model_len=8192.",
  ])("an oversized output cap is named, and history is left alone: %s", async (message) => {
    const { agent, model, history } = await start(["a", "b", error(400, { message })], {
      model: { maxTokens: 50_000 },
    });
    await agent.run("one");
    await agent.run("two");

    expect((await failure(agent)).next).toContain("maxTokens");
    expect([model.requests.length, (await history()).length]).toEqual([3, 5]);
  });
});

describe("the digest", () => {
  const coded = (message, code) => Object.assign(new Error(message), { code });

  it.each([
    [/blocked/, new Error("fetch failed", { cause: coded("connect EPERM 127.0.0.1:1", "EPERM") })],
    [/blocked/, new Error("Connection error.", { cause: new Error("DENIED: the network rule forbids the socket") })],
    [
      /No server is running/,
      new Error("fetch failed", { cause: new AggregateError([coded("connect ECONNREFUSED ::1:1")]) }),
    ],
    [/connection .* failed/, new Error("fetch failed", { cause: coded("getaddrinfo ENOTFOUND x", "ENOTFOUND") })],
    [/took too long/, coded("connect ETIMEDOUT", "ETIMEDOUT")],
    [/unexpected/, "a string"],
    [/unexpected/, undefined],
  ])("follows the causes to %s", (headline, thrown) => expect(digest(thrown).split("\n")[0]).toMatch(headline));

  it("masks secrets, and shows a stack only when asked", () => {
    vi.stubEnv("DEEPSEEK_API_KEY", "from-the-environment");
    const thrown = new Error("from-the-environment at http://me:hunter2@proxy with sk-abcdefghijkl");
    expect(digest(thrown, { stack: true })).not.toMatch(/from-the-environment|hunter2|sk-abc/);
    expect([/\n\s+at /.test(digest(thrown)), /\n\s+at /.test(digest(thrown, { stack: true }))]).toEqual([false, true]);
  });
});

describe("keys and fallbacks", () => {
  it("rotates on auth, billing and rate errors, and stays with the key that works", async () => {
    const script = [{ status: 401 }, { status: 402 }, { status: 429 }, "one", "two"];
    const { agent, model } = await start(script, { model: { apiKey: ["a", "b", "c", "d"] } });
    await agent.run("go");
    await agent.run("again");
    expect(keysOf(model)).toEqual(["a", "b", "c", "d", "d"]);
  });

  it("returns to a key that was only too fast, never to one that was refused", async () => {
    const { agent, model } = await start([{ status: 429 }, { status: 401 }, { status: 429 }, "ok"], {
      model: { apiKey: "a,b" },
    });
    await agent.run("go");
    expect(keysOf(model)).toEqual(["a", "b", "a", "a"]);
  });

  it("walks the chain, and gives a fallback neither the first model's key nor its reasoning", async () => {
    vi.stubEnv("MINI_HERMES_API_KEY", "the-main-key");
    const [second, third] = [
      await scriptedModel(() => ({ status: 500 })),
      await scriptedModel(["rescued", "still here"]),
    ];
    const fallbacks = [
      { ...second, name: "second" },
      { baseURL: third.baseURL, name: "third" },
    ];
    const script = [{ reasoning: "mine", calls: [call("time")] }, { status: 402 }];
    const { agent, model } = await start(script, { fallbacks, model: { apiKey: undefined } });

    expect([(await agent.run("go")).text, (await agent.run("more")).text]).toEqual(["rescued", "still here"]);
    expect([keysOf(model), second.requests.length, keysOf(third)]).toEqual([
      ["the-main-key", "the-main-key"],
      5,
      ["none", "none"],
    ]);
    expect(JSON.stringify(third.requests)).not.toContain("mine");
  });

  it("tells of every model when all have failed", async () => {
    const { agent } = await start([error(402, { message: "No money." }), error(404, { message: "No such model." })], {
      fallbacks: [{ name: "other" }],
    });
    expect((await failure(agent)).why).toMatch(/No such model.*No money/);
  });

  it("sends OpenAI's credentials to no other address", async () => {
    for (const name of ["OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"]) vi.stubEnv(name, "openai-only");
    const { agent, model } = await start(["ok"], { model: { apiKey: undefined } });
    await agent.run("go");
    expect(JSON.stringify(model.requests[0].headers)).not.toContain("openai-only");
  });
});

describe("provider quirks", () => {
  const piece = (fields, name, json) => ({ tool_calls: [{ ...fields, function: { name, arguments: json } }] });
  const [x, y] = ['{"n":1}', '{"n":2}'];

  async function callsFrom(deltas) {
    const ran = [];
    const tools = [simpleTool("note", ({ n }) => ran.push(n))];
    const { agent, model } = await start([{ deltas, finish: "stop" }, "ok"], { tools });
    await agent.run("go");
    expect(model.refusals).toEqual([]);
    return ran;
  }

  it.each([
    ["both at index 0", [piece({ index: 0, id: "a" }, "note", x), piece({ index: 0, id: "b" }, "note", y)]],
    ["no index", [piece({ id: "a" }, "note", '{"n"'), piece({}, undefined, ":1}"), piece({ id: "b" }, "note", y)]],
    ["no id and no index", [piece({}, "note", x), piece({ id: "" }, "note", y)]],
    ["one id for both", [piece({ index: 0, id: "a" }, "note", x), piece({ index: 1, id: "a" }, "note", y)]],
    [
      "interleaved from index 1",
      [piece({ index: 1, id: "a" }, "note"), piece({ index: 2, id: "b" }, "note", y), piece({ index: 1 }, null, x)],
    ],
    [
      "the name in every piece",
      [
        piece({ index: 0, id: "a" }, "note", '{"n"'),
        piece({ index: 0, id: "a" }, "note", ":1}"),
        piece({ index: 1 }, "note", y),
      ],
    ],
    [
      "arguments as objects",
      [piece({ index: 0, id: "a" }, "note", { n: 1 }), piece({ index: 1, id: "b" }, "note", { n: 2 })],
    ],
    [
      "each repeated at its end",
      [
        ["a", x],
        ["a", x],
        ["b", y],
        ["b", ""],
      ].map(([id, json]) => piece({ index: 0, id }, "note", json)),
    ],
    [
      "after a lone signature",
      [{ tool_calls: [{ extra_content: {} }] }, piece({ id: "a" }, "note", x), piece({ id: "b" }, "note", y)],
    ],
  ])("two calls stay two: %s", async (_, deltas) => expect(await callsFrom(deltas)).toEqual([1, 2]));

  it("assembles any calls, however they are cut and labelled", async () => {
    const style = fc.record({
      index: fc.constantFrom("own", "zero", "none"),
      id: fc.constantFrom("first", "every", "none"),
      size: fc.integer({ min: 1, max: 9 }),
    });
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.string(), { minLength: 1, maxLength: 4 }),
        style,
        async (values, { index, id, size }) => {
          const deltas = values.flatMap((n, at) =>
            JSON.stringify({ n })
              .match(new RegExp(`.{1,${size}}`, "g"))
              .map((json, part) => {
                const labels = {
                  index: { own: at, zero: 0 }[index],
                  id: id === "every" || (id === "first" && !part) ? `c${at}` : undefined,
                };
                return piece(labels, part ? undefined : "note", json);
              }),
          );
          expect(await callsFrom(deltas)).toEqual(values);
        },
      ),
      { numRuns: Number(process.env.TEST_RUNS ?? 20) },
    );
  });

  it("sends Gemini's signature and OpenRouter's reasoning details back unchanged", async () => {
    const extra_content = { google: { thought_signature: "s1" } };
    const details = [
      { type: "reasoning.text", text: "a" },
      { type: "reasoning.encrypted", data: "b" },
    ];
    const deltas = [
      ...details.map((each) => ({ reasoning_details: [each] })),
      piece({ id: "a" }, "time", ""),
      { tool_calls: [{ extra_content }] },
    ];
    const { agent, model } = await start([{ deltas, finish: "stop" }, "ok"]);
    await agent.run("go");
    expect(model.requests[1].messages.at(-2)).toMatchObject({
      reasoning_details: details,
      tool_calls: [{ id: "a", extra_content }],
    });
  });

  it("gives Gemini a placeholder for another model's call", async () => {
    const { agent, model } = await start([call("time"), "one", "two"]);
    await agent.run("go");
    agent.useModel({ ...model, provider: "gemini" });
    await agent.run("again");
    expect(model.requests[2].messages[2].tool_calls[0].extra_content.google.thought_signature).toMatch(/^skip_/);
  });

  it.each(["deepseek", undefined])(
    "sends reasoning back through saving and compression (provider %s)",
    async (provider) => {
      const options = {
        sessions: sessionStore(folder()),
        sessionId: "s",
        model: { provider },
        server: { requireReasoning: true },
      };
      const first = await start(
        [{ reasoning: "r1", calls: [call("time")] }, { reasoning: "r2", text: "one" }, "no thought"],
        options,
      );
      await first.agent.run("go");
      await first.agent.run("more");
      await first.agent.close();

      const { agent, model } = await start([{ reasoning: "r3", text: "two" }, "summary", "three"], options);
      await agent.run("again");
      await agent.compress();
      await agent.run("last");
      const thoughts = ({ messages }) =>
        messages.filter(({ role }) => role === "assistant").map((m) => m.reasoning_content);
      expect([thoughts(model.requests[0]), thoughts(model.requests[2])]).toEqual([["r1", "r2", ""], ["r3"]]);
      expect([...first.model.refusals, ...model.refusals]).toEqual([]);
    },
  );

  it("drops stream_options for a server that refuses it", async () => {
    const script = (body) => (body.stream_options ? error(400, { message: 'Unknown name "stream_options"' }) : "ok");
    const { agent, model } = await start(script);
    await agent.run("go");
    await agent.run("again");
    expect(model.requests.length).toBe(3);
  });

  it("joins user messages for a template that wants roles to alternate", async () => {
    const refusal = error(500, { message: "Conversation roles must alternate user/assistant" });
    const { agent, model } = await start([{ status: 404 }, refusal, "ok"]);
    await failure(agent);
    await agent.run("again");
    expect(model.requests[2].messages.slice(1)).toEqual([{ role: "user", content: "go\n\nagain" }]);
  });

  it("sends no half of a surrogate pair", async () => {
    const { agent, model } = await start([call("half"), "ok"], {
      tools: [simpleTool("half", () => "a\ud83d \\ud83d 😀")],
    });
    await agent.run("go");
    expect(model.lastToolResult()).toBe("a\ufffd \\ud83d 😀");
  });
});

describe("proxies", () => {
  async function proxy() {
    const seen = [];
    const { server, address } = await listen((incoming, response) => {
      seen.push(incoming.url);
      const onward = request(incoming.url, { method: "POST", headers: incoming.headers }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
      );
      incoming.pipe(onward);
    });
    server.on("connect", ({ url }, socket) => {
      seen.push(`CONNECT ${url}`);
      socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    });
    return { address, seen };
  }

  it.each(["HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"])("%s carries the request", async (name) => {
    const { address, seen } = await proxy();
    vi.stubEnv(name, address);
    const { agent, model } = await start(["ok"]);
    expect((await agent.run("go")).text).toBe("ok");
    expect(seen).toEqual([`${model.baseURL}/chat/completions`]);
  });

  it.each(["HTTPS_PROXY", "https_proxy"])("%s is asked for a tunnel", async (name) => {
    const { address, seen } = await proxy();
    vi.stubEnv(name, address.replace("http://", ""));
    const { host } = new URL(address);
    expect((await failure(createAgent({ model: { baseURL: `https://${host}/v1`, name: "m" } }))).next).toContain(
      "HTTPS_PROXY",
    );
    expect(seen).toEqual([`CONNECT ${host}`]);
  });

  it.each([
    ["NO_PROXY", "example.com, 127.0.0.1"],
    ["no_proxy", "*"],
  ])("%s=%s goes round it", async (name, value) => {
    const { address, seen } = await proxy();
    vi.stubEnv("HTTP_PROXY", address);
    vi.stubEnv(name, value);
    expect((await (await start(["ok"])).agent.run("go")).text).toBe("ok");
    expect(seen).toEqual([]);
  });

  it.each([
    ["timeout", ""],
    ["blocked", "HTTP/1.1 403 Forbidden\r\n\r\n"],
    ["network", "HTTP/1.1 502 Bad Gateway\r\n\r\n"],
  ])("a tunnel that is not granted is a failure of kind %s", async (kind, answer) => {
    const { server, address } = await listen();
    const closed = new Promise((resolve) => {
      server.on("connect", (_, socket) => socket.on("end", resolve).resume().write(answer));
    });
    vi.stubEnv("HTTPS_PROXY", address);
    const model = { baseURL: address.replace("http", "https"), name: "m" };
    expect((await failure(createAgent({ model, retry: { retries: 0, stallMs: answer ? 30_000 : 250 } }))).kind).toBe(
      kind,
    );
    await closed;
  });

  it("refuses SOCKS by name, without its password", async () => {
    vi.stubEnv("all_proxy", (await proxy()).address.replace("http://", "socks5://me:hunter2@"));
    const { agent, model } = await start(["ok"]);
    const { message } = await failure(agent);
    expect([/all_proxy is a SOCKS/.test(message), message.includes("hunter2"), model.requests]).toEqual([
      true,
      false,
      [],
    ]);
  });
});

it("starts a refusal with a capital letter when the server's address is not known", () => {
  expect(digest(Object.assign(new Error("Bad key."), { status: 401 }))).toMatch(/^The server wants a key/);
});
