/** Two real server processes that share nothing but PostgreSQL. These run when TEST_POSTGRES_URL is set. */
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import pg from "pg";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { asRealModel, lastEvent, modelWith, newVisitor, readUntil, serverProcess, texts } from "./harness.ts";

async function twoServers(replies) {
  const url = new URL(process.env.TEST_POSTGRES_URL);
  const admin = new pg.Pool({ connectionString: url.href });
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await admin.query(`CREATE DATABASE ${name}`);
  url.pathname = name;
  const database = new pg.Client({ connectionString: url.href });
  await database.connect();
  onTestFinished(async () => {
    await database.end();
    await admin.query(`DROP DATABASE ${name} WITH (FORCE)`).finally(() => admin.end());
  });
  const model = await modelWith(replies);
  const [a, b] = await Promise.all([1, 2].map(() => serverProcess({ DATABASE_URL: url.href, ...asRealModel(model) })));
  const refunds = () => `${a.output()}${b.output()}`.match(/Refund confirmed.*/g) ?? [];
  return { a, b, model, database, refunds };
}

describe.runIf(process.env.TEST_POSTGRES_URL)("two servers", { timeout: 180_000 }, () => {
  it("lose no acknowledged message and repeat no refund when one is killed", async () => {
    const { a, b, model, database, refunds } = await twoServers({ slow: { text: "Half", end: "stall" } });
    const visitors = await Promise.all([a, b, a, b, a, b].map(({ url }) => newVisitor(url)));
    const [refunding, asked, doubleClick, streaming, ...chatting] = visitors;
    const acknowledged = new Map();
    async function say(visitor, server, text) {
      const view = await visitor.say(server.url, text);
      acknowledged.set(visitor, texts(view));
      return view.waiting[0]?.callId;
    }
    for (const [turn, server] of [a, b, a, b].entries()) {
      await Promise.all(visitors.map((visitor) => say(visitor, server, "Where is order 7?")));
      for (const visitor of visitors) expect(acknowledged.get(visitor)).toHaveLength(2 * turn + 2);
    }

    const clicked = await say(doubleClick, a, "Refund order 7");
    await Promise.all([a, b, a, b].map(({ url }) => doubleClick.decide(url, clicked)));
    expect(refunds()).toHaveLength(1);

    // When `a` dies, it is inside one refund, has asked about another, is streaming an answer and is in two more turns.
    const [running, open] = [await say(refunding, b, "Refund order 8"), await say(asked, a, "Refund order 8")];
    await readUntil(await streaming.request(a.url, `/${streaming.id}/messages`, { text: "slow" }), "Half");
    await database.query("BEGIN; LOCK TABLE shop_values IN SHARE MODE");
    const cutOff = [refunding.decide(a.url, running)];
    await vi.waitFor(() => expect(refunds()).toHaveLength(2), 30_000);
    for (const visitor of chatting) cutOff.push(say(visitor, a, "hello").then(() => say(visitor, a, "hello again")));
    const settled = Promise.allSettled(cutOff);
    await vi.waitFor(() => expect(acknowledged.get(chatting[0]).length).toBeGreaterThan(8), {
      timeout: 30_000,
      interval: 1,
    });
    await a.stop("SIGKILL");
    await database.query("COMMIT");
    await settled;

    expect((await refunding.decide(b.url, running)).waiting).toEqual([]);
    expect(texts(await asked.decide(b.url, open)).at(-1)).toMatch(/has been refunded/);
    for (const visitor of visitors) {
      const before = acknowledged.get(visitor);
      expect(texts(await visitor.say(b.url, "Are you there?")).slice(0, before.length)).toEqual(before);
    }
    expect([refunds().length, new Set(refunds()).size, model.refusals]).toEqual([3, 3, []]);
    for (const { env } of [a, b]) expect(readdirSync(env.DATA_DIR)).toEqual([]);
  });

  it("go on when one stalls, and that one writes nothing when it wakes", async () => {
    let answer;
    const { a, b } = await twoServers({ slow: new Promise((resolve) => (answer = resolve)) });
    const ada = await newVisitor(a.url);
    await ada.say(a.url, "Where is order 7?");
    const stalled = await ada.request(a.url, `/${ada.id}/messages`, { text: "slow" });
    a.child.kill("SIGSTOP");
    answer("A late answer.");

    const onB = await ada.say(b.url, "Where is order 8?");
    a.child.kill("SIGCONT");
    expect(await lastEvent(stalled)).toHaveProperty("error");
    expect([await ada.view(a.url), texts(onB).at(-1)]).toEqual([onB, expect.stringMatching(/teapot/)]);
  });
});
