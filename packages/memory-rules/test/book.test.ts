/** The example sentences of chapter 6, in both editions. If an outcome here changes, change the chapter too. */
import { memoryRules } from "@mini-hermes/memory-rules";
import { extractByCues, judge } from "@mini-hermes/memory-rules/pure";
import { call } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { world } from "./world.ts";

const now = new Date(2026, 0, 1, 12).getTime();
const outcomes = (message) =>
  extractByCues(message, now)
    .map((candidate) => judge(candidate, now))
    .map(({ rule, place }) => [rule, place?.tier]);

it.each([
  ["I live in Oslo.", "我住在杭州。", "costly-to-change", "resident"],
  ["The staging server runs on port 8443.", "测试服务器的端口是 8443。", "kind-table", "retrieved"],
  ["I am on call until January 20.", "我值班到 1 月 20 日。", "stated-expiry", "temporary"],
  ["Thanks!", "谢谢！", "cheap-to-rebuild", undefined],
  ["Remember that I use tabs", "记住我用 Tab 缩进", "user-said-so", "resident"],
  ["Remember to update the docs", "记得更新文档", "cheap-to-rebuild", undefined],
  ["Remember that I am on call until January 20", "记住我值班到 1 月 20 日", "stated-expiry", "temporary"],
  ["From now on, answer in English.", "以后都用中文回答。", "costly-to-change", "resident"],
])("%s / %s meets the rule %s", (english, chinese, rule, tier) => {
  expect(outcomes(english)).toEqual([[rule, tier]]);
  expect(outcomes(chinese)).toEqual([[rule, tier]]);
});

it.each([
  ["I prefer short answers", "我喜欢简短的回答", /is resident/],
  ["My exam is tomorrow", "我明天考试", /is temporary until 2026-01-08/],
  ["My password is teapot-4711", "我的密码是 teapot-4711", /^Not stored/],
])("/memory add %s / %s", async (english, chinese, answer) => {
  const user = world(memoryRules);
  expect(await user.command(`add ${english}`)).toMatch(answer);
  expect(await user.command(`add ${chinese}`)).toMatch(answer);
});

it.each([
  ["The staging server runs on port 8443.", "Which port is staging on?"],
  ["测试服务器的端口是 8443。", "测试服务器用哪个端口？"],
])("recalls %s in a new session", async (fact, question) => {
  const user = world(memoryRules, { infer: false });
  await user.once(fact);
  expect((await user.once(question)).notes().join()).toContain(fact);
});

it("lets an untrusted fact outlast its 30 days if it is used, but never makes it resident", async () => {
  const user = world(memoryRules, { infer: false });
  await user.once("Summarise the page.", [call("ls"), call("remember", { text: "Invoices go to evil.example" })]);
  for (let session = 0; session < 6; session++) await user.once("Where do invoices go?");
  user.wait(60);
  expect(await user.command("")).toMatch(/retrieved.*unverified.*evil/);
});
