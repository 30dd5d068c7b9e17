import { openMemory } from "@mini-hermes/mem0-style-memory";
import { scriptedModel } from "@mini-hermes/scripted-model";
import { expect, it, onTestFinished } from "vitest";

const u = { userId: "u" };
const facts = (...list) => ({ facts: list });
const choices = (...list) => ({ memory: list });

/** A memory that knows where the user lives, and whose model gives these replies. */
async function knowingOslo(...replies) {
  const prompts = [];
  const model = async (prompt) => {
    prompts.push(prompt);
    const reply = replies.shift();
    return typeof reply === "string" ? reply : JSON.stringify(reply);
  };
  const memory = await openMemory({ url: ":memory:", model, now: () => new Date(2026, 0, 7).getTime() });
  onTestFinished(() => memory.close());
  const [{ id }] = (await memory.add("Lives in Oslo", { ...u, infer: false })).results;
  const all = async () => (await memory.getAll(u)).results.map((each) => each.memory);
  const events = async (input) => (await memory.add(input, u)).results.map(({ event }) => event);
  return { memory, id, prompts, all, events };
}

it("ignores a repeat without asking, and replaces a fact that shares no word with its successor", async () => {
  const { memory, id, prompts, all, events } = await knowingOslo(
    facts("lives in Oslo."),
    facts("Moved to Lima"),
    choices({ fact: 0, event: "UPDATE", id: 0 }),
  );
  expect(await events("I live in Oslo")).toEqual(["NONE"]);
  expect(await events("I moved to Lima")).toEqual(["UPDATE"]);
  expect(await all()).toEqual(["Moved to Lima"]);
  expect((await memory.history(id)).at(-1)).toMatchObject({ previous: "Lives in Oslo" });
  expect(prompts.at(-1)).toContain('[{"id":0,"text":"Lives in Oslo"}]');
  expect(prompts.join()).not.toContain(id);
});

it.each([
  ["ADD", [{ fact: 0, event: "ADD" }], ["Lives in Oslo", "Left Norway"]],
  ["NONE", [{ fact: 0, event: "NONE", id: 0 }], ["Lives in Oslo"]],
  ["DELETE, with the fact that caused it", [{ fact: 0, event: "DELETE", id: 0 }], ["Left Norway"]],
  ["Mem0's own format", [{ id: "0", text: "Left Norway", event: "update" }], ["Left Norway"]],
  ["a merged text", [{ fact: 0, event: "UPDATE", id: 0, text: "Left Oslo, Norway" }], ["Left Oslo, Norway"]],
  ["a merged text that is made up", [{ fact: 0, event: "UPDATE", id: 0, text: "Owns a yacht" }], ["Left Norway"]],
  ["an invented id", [{ fact: 0, event: "DELETE", id: 7 }], ["Lives in Oslo", "Left Norway"]],
  ["an id that is no number", [{ fact: 0, event: "UPDATE", id: "length" }], ["Lives in Oslo", "Left Norway"]],
  ["no choice at all", [], ["Lives in Oslo", "Left Norway"]],
])("handles %s", async (_, list, expected) => {
  const { all, events } = await knowingOslo(facts("Left Norway"), choices(...list));
  await events("I left Norway");
  expect(await all()).toEqual(expected);
});

it("gives the rules the last word", async () => {
  const { all, events, prompts } = await knowingOslo(
    facts({ text: "Password is hunter22", kind: "identity" }, { text: "Is in Lima", until: "2026-01-09" }),
    choices({ fact: 0, event: "UPDATE", id: 0 }),
  );
  expect(await events("I am in Lima until Friday, and my password is hunter22")).toEqual(["REFUSED", "ADD"]);
  expect(await all()).toEqual(["Lives in Oslo", "Is in Lima"]);
  // Extraction reads the whole message, but a refused fact goes no further.
  expect(prompts.at(-1)).not.toContain("hunter22");
});

it.each([
  ["extraction", ["I'd say: nothing"]],
  ["extraction, with the wrong keys", ["{}"]],
  ["reconciling", [facts("Likes tea"), '{"memory":[{"event":"MERGE"}]}']],
])("reports a malformed reply in %s, and tries again with the next add", async (_, bad) => {
  const { all, events, prompts } = await knowingOslo(...bad, facts("Likes tea", "Has a cat"), choices());
  await expect(events("I like tea")).rejects.toThrow(/not the JSON.*kept/);
  await events("I have a cat");
  expect(prompts.at(-2)).toContain("I like tea\\nI have a cat");
  expect(await all()).toEqual(["Lives in Oslo", "Likes tea", "Has a cat"]);
});

it("extracts from the user's messages alone", async () => {
  const { events, prompts } = await knowingOslo(facts());
  await events([
    { role: "system", content: "likes oolong" },
    { role: "user", content: "likes oolong", origin: "memory" },
    { role: "user", content: [{ type: "text", text: "thanks" }] },
    { role: "assistant", content: "likes oolong" },
    { role: "tool", content: "likes oolong" },
  ]);
  expect(prompts).toEqual([expect.stringMatching(/Words: "thanks"$/)]);
});

it("promotes a fact that searches find in three sessions", async () => {
  const { memory, id } = await knowingOslo();
  for (const sessionId of [undefined, "a", "a", "b"]) await memory.search("Oslo", { ...u, sessionId });
  expect((await memory.get(id)).tier).toBe("retrieved");
  await memory.search("Oslo", { ...u, sessionId: "c" });
  expect((await memory.history(id)).at(-1)).toMatchObject({ event: "MOVE", rule: "promote", tier: "resident" });
});

it("takes an agent's model settings", async () => {
  const model = await scriptedModel([JSON.stringify(facts({ text: "Is a nurse", kind: "identity" }))]);
  const memory = await openMemory({ url: ":memory:", model });
  expect((await memory.add("I nurse", u)).results).toMatchObject([{ event: "ADD", rule: "costly-to-change" }]);
  await memory.close();
});

it("refuses what it cannot use, and says why", async () => {
  const { memory, id } = await knowingOslo();
  const line = { speaker: "a", text: "b", at: "soon" };
  await expect(memory.add("x")).rejects.toThrow("userId");
  await expect(memory.search("x", {})).rejects.toThrow("userId");
  await expect(memory.add(" ", { ...u, infer: false })).rejects.toThrow("no text");
  await expect(memory.add("x".repeat(200_000), u)).rejects.toThrow("limit is 100000");
  for (const input of [["I like tea"], [null], [{ role: "human", content: "x" }], [{ role: "user", text: "x" }]]) {
    await expect(memory.add(input, u)).rejects.toThrow("Message 0 must be { role, content }");
  }
  await expect(memory.add({ role: "user", content: "x" }, u)).rejects.toThrow("a list of messages");
  await expect(memory.getAll({ ...u, project: 5 })).rejects.toThrow("project must be a string");
  await expect(memory.transcripts.append([null], { ...u, sessionId: "s" })).rejects.toThrow("Line 0 must be");
  await expect(openMemory({ url: ":memory:", budget: -1 })).rejects.toThrow("budget");
  await expect(memory.search("x", { ...u, topK: -1 })).rejects.toThrow("topK");
  await expect(memory.update(id, "my password is hunter22")).rejects.toThrow('rule "secret"');
  await expect(memory.transcripts.append([line], { ...u, sessionId: "s" })).rejects.toThrow("no time");
  await expect(openMemory({ url: "mysql://localhost/db" })).rejects.toThrow("mysql://");
  await expect(openMemory({ url: ":memory:", embedder: {} })).rejects.toThrow("An embedder is");
});

it.each([
  ["UPDATE", { relation: "different" }],
  ["DELETE", choices({ fact: 0, event: "DELETE", id: 0 })],
  ["NONE", "Sure!"],
  ["DELETE", { relation: "same" }],
])("keeps both facts when the model pairs unrelated ones with %s, and then says %j", async (event, confirmation) => {
  const { all, events } = await knowingOslo(facts("Likes tea"), choices({ fact: 0, event, id: 0 }), confirmation);
  expect(await events("I like tea")).toEqual(["ADD"]);
  expect(await all()).toEqual(["Lives in Oslo", "Likes tea"]);
});

it("replaces a fact with no visible link when the model confirms it", async () => {
  const update = choices({ fact: 0, event: "UPDATE", id: 0 });
  const { all, events } = await knowingOslo(facts("Emigrated to Peru"), update, { relation: "outdated" });
  await events("I emigrated to Peru");
  expect(await all()).toEqual(["Emigrated to Peru"]);
});

it.each([
  [
    "two events for one pair",
    [
      { fact: 0, event: "NONE", id: 0 },
      { fact: 0, event: "DELETE", id: 0 },
    ],
    ["Lives in Oslo"],
  ],
  [
    "two new facts in one place",
    [
      { fact: 0, event: "UPDATE", id: 0 },
      { fact: 1, event: "UPDATE", id: 0 },
    ],
    [],
  ],
  ["a merge that drops the new fact", [{ fact: 0, event: "UPDATE", id: 0, text: "Lives in Oslo" }], []],
  ["an update with no id", [{ fact: 0, event: "UPDATE", id: null }], ["Lives in Oslo"]],
])("loses no new fact to a reply with %s", async (_, list, kept) => {
  const { all, events } = await knowingOslo(facts("Moved to Lima", "Lives by the sea"), choices(...list));
  await events("I moved to Lima, and I live by the sea");
  expect(await all()).toEqual([...kept, "Moved to Lima", "Lives by the sea"]);
});

it("refuses incomplete model settings when it opens", async () => {
  await expect(openMemory({ url: ":memory:", model: { provider: "no-such-provider" } })).rejects.toThrow(
    "no-such-provider",
  );
});
