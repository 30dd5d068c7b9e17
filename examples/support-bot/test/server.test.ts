/** The server in this process, on files, through a real socket. */
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { serve } from "@hono/node-server";
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { scriptedModelIfNoKey } from "../src/script.ts";
import { createApp } from "../src/server.ts";
import { inFiles } from "../src/storage.ts";
import { eventsOf, folder, lastEvent, modelWith, newVisitor, readUntil, texts } from "./harness.ts";

let refunds;
beforeEach(() => {
  refunds = vi.spyOn(console, "log").mockImplementation(() => {});
  return () => vi.restoreAllMocks();
});

async function start({ replies, storage = inFiles(folder()), publicUrl } = {}) {
  const model = await modelWith(replies);
  const app = await createApp({ storage, model, publicUrl });
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, model, storage, ada: await newVisitor(url) };
}

it("streams an answer from its own instructions and tools, and sends the page nothing else", async () => {
  const { url, model, ada } = await start();
  const events = await eventsOf(await ada.request(url, `/${ada.id}/messages`, { text: "Where is order 7?" }));

  const answer = "Order 7: Sencha, 100 g, $18. It was delivered.";
  expect(events.map(({ text }) => text).join("")).toBe(answer);
  expect(texts(events.at(-1).saved)).toEqual(["Where is order 7?", answer]);
  expect(new Set(events.flatMap(Object.keys))).toEqual(new Set(["startAgain", "text", "saved"]));
  const [{ messages, tools }] = model.requests;
  expect(messages[0].content).toMatch(/^You are the support assistant/);
  expect(tools.map((each) => each.function.name).sort()).toEqual([
    "forget",
    "look_up_order",
    "recall",
    "refund",
    "remember",
  ]);
});

it("refunds once, after a confirmation that another server receives three times at once", async () => {
  const { url, storage, ada } = await start();
  const { waiting } = await ada.say(url, "Refund order 8");
  expect([waiting[0].question, refunds.mock.calls]).toEqual(["Refund order 8 (Cast iron teapot, $64)?", []]);

  const next = await start({ storage: inFiles(storage.folder) });
  expect((await ada.view(next.url)).waiting).toEqual(waiting);
  for (const view of await Promise.all([1, 2, 3].map(() => ada.decide(next.url, waiting[0].callId)))) {
    expect([texts(view), view.waiting]).toEqual([["Refund order 8", expect.stringMatching(/has been refunded/)], []]);
  }
  expect(refunds).toHaveBeenCalledOnce();
  const again = await ada.say(url, "Refund order 8");
  expect(texts(await ada.decide(url, again.waiting[0].callId)).at(-1)).toMatch(/already refunded/);
});

it("refunds nothing after a no, or after a new message", async () => {
  const { url, ada } = await start();
  const first = await ada.say(url, "Refund order 7");
  expect(texts(await ada.decide(url, first.waiting[0].callId, false)).at(-1)).toMatch(/refunded nothing/);
  const second = await ada.say(url, "Refund order 7");
  await ada.say(url, "Wait");
  await ada.decide(url, second.waiting[0].callId);
  expect(refunds).not.toHaveBeenCalled();
});

it("keeps each visitor's conversations, confirmations and facts from the others", async () => {
  const { url, ada } = await start();
  const bo = await newVisitor(url);
  await ada.say(url, "My name is Ada.");
  const { waiting } = await ada.say(url, "Refund order 7");

  const attempts = [[""], ["/messages", { text: "hi" }], ["/decisions", { ...waiting[0], approve: true }]];
  for (const [path, body] of attempts) expect((await bo.request(url, `/${ada.id}${path}`, body)).status).toBe(404);
  expect((await (await bo.request(url, "")).json()).conversations).toEqual([]);
  expect((await ada.view(url)).waiting).toEqual(waiting);

  const ask = async (visitor) =>
    texts(
      (await lastEvent(await visitor.request(url, `/${randomUUID()}/messages`, { text: "What about me?" }))).saved,
    )[1];
  expect([await ask(ada), await ask(bo)]).toEqual([expect.stringContaining("Ada"), "I know nothing about you yet."]);
});

it("believes only a cookie that it signed, and takes no message from another site or host name", async () => {
  const { url, ada } = await start({ publicUrl: "https://shop.example" });
  const bo = await newVisitor(url);
  const send = async (headers) => (await ada.request(url, `/${ada.id}/messages`, { text: "hi" }, { headers })).status;
  const adaWithBosSignature = `${ada.cookie.split(".")[0]}.${bo.cookie.split(".")[1]}`;
  for (const cookie of ["", ada.cookie.split(".")[0], adaWithBosSignature]) {
    expect(await send({ cookie, "content-type": "application/json" })).toBe(401);
  }
  expect(await send({ cookie: ada.cookie, origin: "https://other.example" })).toBe(403);

  const visit = (host) => new Promise((resolve) => get(`${url}/api/conversations`, { headers: { host } }, resolve));
  expect((await visit("other.example")).statusCode).toBe(403);
  expect((await visit("shop.example")).headers["set-cookie"][0]).toMatch(/HttpOnly; Secure; SameSite=Lax/);
});

it("refuses a message that is empty, too long or too frequent, and says why", async () => {
  const { url, model, ada } = await start();
  async function refusal(body, id = ada.id) {
    const response = await ada.request(url, `/${id}/messages`, body);
    return `${response.status} ${(await response.json()).error}`;
  }
  expect(await refusal({ text: " " })).toBe("400 Write a message first.");
  expect(await refusal({ text: "x".repeat(2001) })).toMatch(/^400 .*at most 2000/);
  expect(await refusal({ text: "x".repeat(20_000) })).toMatch(/^413 .*at most 2000/);
  for (let sent = 2; sent < 20; sent++) expect(await refusal({ text: "hi" }, "..%2Fshop")).toMatch(/^404/);
  expect(await refusal({ text: "hi" })).toMatch(/^429 .*Wait a minute/);
  expect(model.requests).toEqual([]);
  expect(texts(await (await newVisitor(url)).say(url, "茶".repeat(2000)))).toHaveLength(2);
});

it("stops the turn when the tab closes, and keeps the message and the answer so far", async () => {
  const { url, ada } = await start({ replies: { slow: { text: "Half", end: "stall" } } });
  const reader = await readUntil(await ada.request(url, `/${ada.id}/messages`, { text: "slow" }), "Half");
  await reader.cancel();
  expect(texts(await ada.view(url))).toEqual(["slow", expect.stringMatching(/^Half/)]);
});

it("finishes a confirmed refund although the tab closes while it runs", async () => {
  const { url, storage, ada } = await start();
  const { waiting } = await ada.say(url, "Refund order 7");
  const { addIfAbsent } = storage;
  const response = ada.request(url, `/${ada.id}/decisions`, { ...waiting[0], approve: true });
  storage.addIfAbsent = async (...args) => {
    await (await response).body.cancel();
    await ada.request(url, "");
    return addIfAbsent(...args);
  };
  await response;
  await ada.view(url);
  expect(storage.sessions.messages(ada.id).find(({ role }) => role === "tool").content).toMatch(/has been refunded/);
});

it("tells the visitor that the model failed, and only the log why", async () => {
  const errors = vi.spyOn(console, "error").mockImplementation(() => {});
  const { url, ada } = await start({ replies: { fail: { status: 401 } } });
  const event = await lastEvent(await ada.request(url, `/${ada.id}/messages`, { text: "fail" }));
  expect([event, errors.mock.lastCall[0].kind]).toEqual([{ error: expect.stringMatching(/^Something went/) }, "auth"]);
  expect(texts(await ada.view(url))).toEqual(["fail"]);
});

it("uses the scripted model when no model is set up, and refuses a model that is set up wrongly", async () => {
  function modelFor(settings) {
    vi.unstubAllEnvs();
    const ofModels = Object.keys(process.env).filter((name) => /_(API_KEY|BASE_URL|MODEL)$/.test(name));
    for (const name of ofModels) vi.stubEnv(name, undefined);
    for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
    return scriptedModelIfNoKey();
  }
  onTestFinished(() => vi.unstubAllEnvs());
  const scripted = await modelFor({});
  await scripted.close();
  expect(scripted.name).toBe("scripted");

  const { baseURL } = await modelWith();
  expect(await modelFor({ MINI_HERMES_BASE_URL: baseURL, MINI_HERMES_MODEL: "test-model" })).toBeUndefined();
  await expect(modelFor({ DEEPSEEK_API_KEY: "two words" })).rejects.toThrow(/holds a space/);
  await expect(modelFor({ DEEPSEEK_API_KEY: "key", MINI_HERMES_BASE_URL: "http://" })).rejects.toThrow(/web address/);
  await expect(modelFor({ MINI_HERMES_BASE_URL: baseURL })).rejects.toThrow(/No model is named/);
  await expect(modelFor({ MINI_HERMES_MODEL: "test-model" })).rejects.toThrow(/no API key/);
});
