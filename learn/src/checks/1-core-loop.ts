import { randomInt } from "node:crypto";
import type { Request } from "@mini-hermes/scripted-model";
import { allText } from "../checker/evidence.ts";
import { type Project, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks } = messages;

export const step1 = {
  "model-call": [sendsThePrompt],
  "tool-call": [returnsAToolResult],
  loop: [loopsUntilTheAnswer],
  tools: [writesAndRuns, runsCallsInOrder],
};

async function sendsThePrompt(project: Project): Promise<void> {
  const why = checks["model-call"];
  const run = await project.run({ isTurn: (request, answered) => !asksForFacts(request, answered) });
  const index = run.turns.findIndex((request) => allText(request).includes(run.prompt));
  const request = run.turns.at(index);
  const { OPENAI_MODEL = "", OPENAI_API_KEY = "" } = run.start.env;

  run.role("user", index).contains(run.prompt, why.prompt);
  run.text('"model"', request?.model, request).equals(OPENAI_MODEL, why.model);
  run.text("Authorization", request?.headers.authorization, request).equals(`Bearer ${OPENAI_API_KEY}`, why.key);
  run.stdout.lacks("finish_reason", why.textOnly);
}

/** In the first stage no request needs tools, so a call that extracts facts is known by the JSON that it asks for. */
function asksForFacts(request: Request, answered: boolean): boolean {
  const text = allText(request);
  const wantsJson = /\bjson\b/i.test(text);
  if (answered) return wantsJson;
  return !request.tools?.length && wantsJson && /\bextract|"facts"/i.test(text);
}

async function returnsAToolResult(project: Project): Promise<void> {
  const why = checks["tool-call"];
  const [path, content, otherContent] = [`${word()}.txt`, words(4), words(4)];
  project.write({ [path]: content, [`${word()}.txt`]: otherContent });
  const read = toolCall("read", { path });
  const run = await project.run({ replies: [read], checkFirst: (run) => run.offers("read", "path") });

  run.result(read).contains(content, why.content).lacks(otherContent, why.content);
  run.role("user", 1).contains(run.prompt, why.wholeHistory);
  // The model may also answer at once, without calling the tool.
  await project.run();
}

async function loopsUntilTheAnswer(project: Project): Promise<void> {
  const why = checks.loop;
  const files = Array.from({ length: randomInt(7, 11) }, () => ({ path: `${word()}.txt`, content: words(2) }));
  project.write(Object.fromEntries(files.map(({ path, content }) => [path, content])));
  const reads = files.map(({ path, content }) => ({ call: toolCall("read", { path }), content }));
  const calls = reads.map(({ call }) => call);

  // The second reply has text as well as calls, which must not be taken for the answer.
  const run = await project.run({
    replies: [calls.slice(0, 1), { text: words(3), calls: calls.slice(1, 4) }, ...calls.slice(4)],
  });
  for (const { call, content } of reads) {
    run.result(call).contains(content, why.everyCall);
    run.request(-1).contains(content, why.wholeHistory);
  }
}

async function writesAndRuns(project: Project): Promise<void> {
  const why = checks.tools;
  const [path, content] = [`${word()}/${word()}/notes.txt`, `${words(2)}\n你好 ${word()}\n`];
  const [a, b, exitCode] = [randomInt(1000, 9999), randomInt(1000, 9999), randomInt(100, 125)];
  const missing = `${word()}.txt`;
  project.write({ "old.txt": words(20) });

  const write = toolCall("write", { path, content });
  const replace = toolCall("write", { path: "old.txt", content });
  const cat = toolCall("bash", { command: `cat ${path}; echo $((${a} * ${b}))` });
  const fail = toolCall("bash", { command: `echo $((${a} * ${a})) >&2; exit $((${exitCode - 50} + 50))` });
  const printKey = toolCall("bash", { command: "printenv OPENAI_API_KEY; echo done" });
  const readMissing = toolCall("read", { path: missing });
  const run = await project.run({
    replies: [write, replace, cat, fail, printKey, readMissing],
    checkFirst(run) {
      run.offers("write", "path", "content");
      run.offers("bash", "command");
      run.file(path).equals(content, why.write);
      run.result(fail).contains(String(a * a), why.failedCommand);
      run.result(readMissing).contains(missing, why.errorAsResult);
    },
  });

  run.result(write).isNotEmpty(why.confirm);
  run.file("old.txt").equals(content, why.replace);
  run
    .result(cat)
    .contains(content.trim(), why.stdout)
    .contains(String(a * b), why.stdout);
  run.result(fail).contains(String(exitCode), why.failedCommand);
  run.result(printKey).lacks(run.start.env.OPENAI_API_KEY ?? "", why.key);
}

/** The order of calls matters only now that one call can change what the next one sees. */
async function runsCallsInOrder(project: Project): Promise<void> {
  const [path, content] = [`${word()}.txt`, word()];
  const read = toolCall("read", { path });
  const run = await project.run({ replies: [[toolCall("bash", { command: `echo ${content} > ${path}` }), read]] });
  run.result(read).contains(content, checks.tools.order);
}
