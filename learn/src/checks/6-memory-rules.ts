import { randomInt } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Project, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks, evidence } = messages;

export const step6 = {
  remember: [remembersAcrossRuns],
  "memory-tiers": [movesFactsBetweenTiers],
};

async function remembersAcrossRuns(project: Project): Promise<void> {
  const why = checks.remember;
  const [first, second, key] = [words(4), words(4), `sk-${word()}${word()}${word()}`];
  const remember = (text: string) => toolCall("remember", { text });

  const run = await project.run({
    replies: [remember(first), remember(`${words(2)} ${key}`)],
    checkFirst: (run) => run.offers("remember", "text"),
  });
  run.role("system", -1).equals(run.role("system").value ?? "", why.unchanged);
  run.text(evidence.home, readMemoryFiles(project.home, run.prompt)).lacks(key, why.noKeys);
  await project.run({ replies: [remember(second), remember(first)] });

  const later = await project.run();
  later.role("system").contains(first, why.later).contains(second, why.later).containsOnce(first, why.once);
  later.request(0).lacks(key, why.noKeys).lacks(run.prompt, why.noSession);

  const otherHome = `${project.home}-other`;
  mkdirSync(otherHome);
  const stranger = await project.run({ env: { AGENT_HOME: otherHome } });
  stranger.request(0).lacks(first, why.home);
}

/** A saved conversation may hold the key. Its format is the reader's choice, so we know it by the prompt in it. */
function readMemoryFiles(folder: string, prompt: string): string {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => join(folder, path));
  const texts = paths.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, "utf8"));
  return texts.filter((text) => !text.includes(prompt) && !text.includes("tool_call")).join("\n");
}

async function movesFactsBetweenTiers(project: Project): Promise<void> {
  const why = checks["memory-tiers"];
  const start = Date.UTC(2031, randomInt(12), randomInt(1, 28));
  const onDay = (day: number) => ({ AGENT_NOW: new Date(start + day * 86_400_000).toISOString() });
  const [preference, usedFact, unusedFact, usedTask, unusedTask] = [words(3), words(3), words(3), words(3), words(3)];
  const remember = (text: string, kind: string) => toolCall("remember", { text, kind });
  const search = (text: string) => toolCall("search_memory", { query: text.split(" ")[1]?.toUpperCase() });

  await project.run({
    env: onDay(0),
    replies: [
      remember(preference, "preference"),
      ...[usedFact, unusedFact].map((text) => remember(text, "fact")),
      ...[usedTask, unusedTask].map((text) => remember(text, "task")),
    ],
    checkFirst(run) {
      run.offers("remember", "text", "kind");
      run.offers("search_memory", "query");
    },
  });

  const [findFact, findTask] = [search(usedFact), search(unusedTask)];
  const replies = [findFact, findTask, ...[usedFact, usedTask, usedTask, usedTask].map(search)];
  const day6 = await project.run({ env: onDay(6), replies });
  day6.role("system").contains(preference, why.resident);
  for (const text of [usedFact, unusedFact, usedTask, unusedTask]) day6.request(0).lacks(text, why.notResident);
  day6.result(findFact).contains(usedFact, why.search).lacks(unusedFact, why.onlyMatches);
  day6.result(findTask).contains(unusedTask, why.notYetExpired);

  const [findExpired, findPromoted, findOld] = [search(unusedTask), search(usedTask), search(unusedFact)];
  const day8 = await project.run({ env: onDay(8), replies: [findExpired, findPromoted, findOld, search(usedFact)] });
  day8.request(0).lacks(usedFact, why.notBeforeThree).lacks(usedTask, why.oneTier);
  day8.result(findExpired).lacks(unusedTask, why.expired);
  day8.result(findPromoted).contains(usedTask, why.promotedTask);
  day8.result(findOld).contains(unusedFact, why.factsStay);

  const day9 = await project.run({ env: onDay(9) });
  day9.role("system").contains(usedFact, why.promotedFact).contains(preference, why.resident);
  day9.request(0).lacks(usedTask, why.oneTier).lacks(unusedFact, why.notBeforeThree);
}
