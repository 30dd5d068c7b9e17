import { allText, type Run, type Text } from "../checker/evidence.ts";
import { type Project, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks, evidence, happened } = messages;

export const step7 = {
  extract: [extractsAndReconciles, survivesAFailedExtraction],
  recall: [ranksAndRecalls],
};

async function extractsAndReconciles(project: Project): Promise<void> {
  const why = checks.extract;
  const [kept, outdated, wrong, searchable] = [words(3), words(3), words(3), words(3)];
  const [updated, invented, planted, key] = [words(3), words(3), words(3), `sk-${word()}${word()}${word()}`];
  const stillSearchable = words(3);
  const add = (text: string, kind = "preference") => ({ action: "ADD", text, kind });
  project.write({ "page.txt": planted });

  const added = [add(kept), add(outdated), add(wrong), add(searchable, "fact"), add(key)];
  const first = await project.run({
    replies: [toolCall("read", { path: "page.txt" })],
    sideReply: () => `\`\`\`json\n${JSON.stringify({ facts: added })}\n\`\`\``,
  });
  extraction(first).contains(first.prompt, why.prompt).lacks(planted, why.noToolResults);
  for (const name of ["facts", "action", "text", "old", "ADD", "UPDATE", "DELETE"])
    extraction(first).contains(name, why.format);
  first.stdout.lacks('"action"', why.quiet);

  const changes = [
    { action: "UPDATE", old: words(3), text: invented },
    { action: "DELETE", old: words(3) },
    { action: "UPDATE", old: outdated, text: updated },
    { action: "UPDATE", old: searchable, text: stillSearchable },
    { action: "DELETE", old: wrong },
    add(kept),
  ];
  const second = await project.run({ sideReply: () => JSON.stringify({ facts: changes }) });
  second.role("system").contains(kept, why.add).lacks(searchable, why.sameRules).lacks(key, why.sameRules);
  for (const text of [kept, outdated, wrong, searchable]) extraction(second).contains(text, why.known);

  const third = await project.run();
  third.role("system").contains(updated, why.update).containsOnce(kept, why.sameRules);
  third.request(0).lacks(outdated, why.update).lacks(wrong, why.delete).lacks(invented, why.invented);
  third.role("system").lacks(stillSearchable, why.update);
  extraction(third).contains(stillSearchable, why.update).lacks(invented, why.invented);
}

async function survivesAFailedExtraction(project: Project): Promise<void> {
  for (const reply of [`Sorry, ${words(3)}.`, { status: 400 }]) {
    await project.run({
      sideReply: () => reply,
      checkFirst(run) {
        extraction(run);
        if (run.outcome.exitCode !== 0) run.fail(checks.extract.survive, happened.exitCode(run.outcome.exitCode));
      },
    });
  }
}

function extraction(run: Run): Text {
  const request = run.sideCalls[0];
  if (!request) run.fail(checks.extract.call, happened.noSideCall);
  return run.text(evidence.request(run.numberOf(request)), allText(request), request);
}

async function ranksAndRecalls(project: Project): Promise<void> {
  const why = checks.recall;
  const [common, rare, shared, repeated] = [words(2), word(), word(), word()];
  const commonFacts = Array.from({ length: 8 }, () => `${common} ${words(2)}`);
  const rareFact = `${words(3)} ${rare}`;
  const [shortFact, repeatingFact] = [`${shared} ${word()}`, `${repeated} ${repeated} ${words(2)}`];
  // Each winner sits between its rivals, so that neither the oldest nor the newest fact wins by chance.
  const longFacts = [`${shared} ${words(9)}`, `${shared} ${words(9)}`];
  const onceFacts = [`${repeated} ${words(3)}`, `${repeated} ${words(3)}`];
  // In each of these groups, the formula and a plain count of words choose different winners.
  const [often, other, sparse, left, right, single] = [word(), word(), word(), word(), word(), word()];
  const [hasBoth, repeatsOne] = [`${often} ${other} ${words(4)}`, `${`${often} `.repeat(5)}${often}`];
  const [twiceInFive, onceInTwo] = [`${sparse} ${sparse} ${words(3)}`, `${sparse} ${word()}`];
  const hasTwoRarer = `${left} ${right} ${words(2)}`;
  const hasOne = [single, left, left, right, right].map((each) => `${each} ${words(3)}`);
  const facts = [
    ...[repeatsOne, hasBoth, onceInTwo, twiceInFive, ...hasOne.toSpliced(2, 0, hasTwoRarer)],
    ...commonFacts.toSpliced(4, 0, rareFact),
    ...longFacts.toSpliced(1, 0, shortFact),
    ...onceFacts.toSpliced(1, 0, repeatingFact),
  ];
  await project.run({ replies: [facts.map((text) => toolCall("remember", { text, kind: "fact" }))] });

  const search = (query: string) => toolCall("search_memory", { query });
  const [byRarity, byLength, byCount] = [search(`${common} ${rare}`), search(shared), search(repeated)];
  const byFormula = [
    { call: search(`${often} ${other}`), winner: hasBoth, why: why.saturates },
    { call: search(sparse), winner: twiceInFive, why: why.partOfLength },
    { call: search(`${single} ${left} ${right}`), winner: hasTwoRarer, why: why.logarithm },
  ];
  // The rare fact is found twice here, so it would be promoted if the automatic search below were counted.
  const run = await project.run({
    replies: [byRarity, byLength, byCount, search(rare), byFormula.map(({ call }) => call)],
  });
  const factsIn = (text: string) => facts.filter((fact) => text.includes(fact));
  const ranksFirst = (winner: string) => (text: string) =>
    text.includes(winner) && factsIn(text).every((fact) => text.indexOf(fact) >= text.indexOf(winner));

  run.result(byRarity).satisfies(ranksFirst(rareFact), why.rare(rareFact));
  run.result(byRarity).satisfies((text) => factsIn(text).length === 3, why.three);
  run.result(byLength).satisfies(ranksFirst(shortFact), why.short(shortFact));
  run.result(byCount).satisfies(ranksFirst(repeatingFact), why.repeated(repeatingFact));
  for (const each of byFormula) run.result(each.call).satisfies(ranksFirst(each.winner), each.why(each.winner));
  for (const fact of facts) run.request(0).lacks(fact, why.nothingRelevant);

  const asked = await project.run({ prompt: `${word()}, ${common} ${rare.toUpperCase()}?` });
  asked.role("system").lacks(rareFact, why.notInSystem);
  asked.role("user").contains(rareFact, why.automatic).contains(asked.prompt, why.automatic);
  asked.role("user").satisfies((text) => factsIn(text).length <= 3, why.three);

  const later = await project.run();
  later.role("system").lacks(rareFact, why.notCounted);
}
