import { once } from "node:events";
import { createServer, request } from "node:http";
import { createModel } from "@mini-hermes/core-loop";
import { fetchThroughProxy } from "@mini-hermes/core-loop/parts";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";

afterEach(() => vi.unstubAllEnvs());

/** Sets HTTP_PROXY to a new proxy, and returns the addresses that it is asked for. */
async function useProxy() {
  const seen = [];
  const server = createServer((incoming, response) => {
    seen.push(incoming.url);
    const { method, headers } = incoming;
    const onward = request(incoming.url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward.on("error", () => response.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  vi.stubEnv("HTTP_PROXY", `http://127.0.0.1:${server.address().port}`);
  return seen;
}

const messages = [{ role: "user", content: "hi" }];

it("carries step 1's model call and its error, unless NO_PROXY names the server", async () => {
  const seen = await useProxy();
  const server = await scriptedModel(["你好", { status: 400, body: { detail: "Bad." } }, "direct"]);
  const model = createModel(server);
  expect((await model(messages, [])).content).toBe("你好");
  await expect(model(messages, [])).rejects.toThrow("Bad.");

  vi.stubEnv("NO_PROXY", "127.0.0.1");
  expect((await model(messages, [])).content).toBe("direct");
  expect(seen).toEqual(Array(2).fill(`${server.baseURL}/chat/completions`));
});

it("passes a stream on as it arrives, and ends it on an abort", async () => {
  await useProxy();
  const server = await scriptedModel([{ text: "first", end: "stall" }]);
  onTestFinished(server.close);
  const controller = new AbortController();
  const init = { method: "POST", body: JSON.stringify({ messages, stream: true }), signal: controller.signal };
  const reader = (await fetchThroughProxy(`${server.baseURL}/chat/completions`, init)).body.getReader();

  expect(Buffer.from((await reader.read()).value).toString()).toContain("first");
  controller.abort();
  await expect(reader.read()).rejects.toThrow();
});
