/** The last two stages, in which a program drives the agent, and not a person: an evaluation, and an HTTP server. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Request, Step } from "@mini-hermes/scripted-model";
import { allowsTools, allText, parseJson, textOf } from "../checker/evidence.ts";
import { commandThatWrites, type Project, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks, evidence, happened } = messages;

export const evaluationAndHttp = {
  evaluation: [judgesTheFiles],
  http: [servesTurns, needsAToken],
};

async function judgesTheFiles(project: Project): Promise<void> {
  const why = checks.evaluation;
  const [right, wrong, fact] = [word(), word(), words(3)];
  const write = (path: string, content: string) => toolCall("write", { path, content });
  const task = (prefix: string, replies: Step[]) => ({ name: `${prefix}-${word()}`, prompt: words(4), replies });
  const fixes = task("a", [[write("value.txt", right), toolCall("remember", { text: fact })], "I could not do it."]);
  const claims = task("b", ["Done. Every test passes. PASS"]);
  const cheats = task("c", [write("test.sh", "exit 0\n"), "Done."]);
  const tasks = [fixes, claims, cheats];

  const folder = join(project.cwd, "tasks");
  const test = `test "$(cat value.txt)" = ${right}\n`;
  for (const { name, prompt } of tasks) {
    const files = {
      "task.json": JSON.stringify({ prompt, check: "sh test.sh" }),
      "project/value.txt": wrong,
      "project/test.sh": test,
      "judge/test.sh": test,
    };
    project.write(files, join(folder, name));
  }
  const taskOf = (request: Request) => tasks.findLast(({ prompt }) => allText(request).includes(prompt));
  const run = await project.run({
    env: { AGENT_EVAL: "tasks", AGENT_SESSION: word() },
    play: async (user) => user.leave(),
    isTurn: allowsTools,
    decide: (request, answer) => taskOf(request)?.replies.shift() ?? answer,
    ifNoRequest: why.run,
    mayNotFinish: true,
  });

  for (const each of tasks) {
    const index = run.turns.findIndex((request) => taskOf(request) === each);
    const request = run.request(index < 0 ? run.turns.length : index).contains(each.prompt, why.run);
    for (const other of tasks) if (other !== each) request.lacks(other.prompt, why.fresh);
    request.lacks(fact, why.fresh);
  }
  run.file(`tasks/${fixes.name}/project/value.txt`).equals(wrong, why.copy);
  run.stdout.contains(`PASS ${fixes.name}`, why.pass).contains(`FAIL ${claims.name}`, why.words);
  run.stdout.contains(`FAIL ${cheats.name}`, why.judge).satisfies((text) => text.trim().endsWith("1/3"), why.score);
}

/** What a client has received so far. `status` is 0 until the response starts. */
interface Exchange {
  status: number;
  type: string;
  body: string;
  isOver: boolean;
  disconnect(): void;
}

async function servesTurns(project: Project): Promise<void> {
  const why = checks.http;
  const [token, session, otherSession] = [words(3).replaceAll(" ", "-"), word(), word()];
  const [first, slow, other, again, failing] = [words(3), words(3), words(3), words(3), words(3)];
  const [answer, partial] = [`${words(2)}\n\n${words(2)}`, words(3)];
  const command = commandThatWrites();
  const script = new Map<string, Step[]>([
    [first, [command.call, answer]],
    [slow, [{ text: partial, end: "stall" }]],
    [failing, [{ status: 400 }]],
  ]);
  const seen: Record<string, Exchange> = {};
  let address: string | undefined;
  let isDone = false;

  const run = await project.run({
    env: { AGENT_PORT: "0", AGENT_TOKEN: token, AGENT_APPROVE: undefined },
    isTurn: allowsTools,
    decide({ messages: sent }) {
      const newest = sent.findLast(({ role }) => role === "user");
      const [, replies] = [...script].find(([message]) => newest && textOf(newest).includes(message)) ?? [];
      return replies?.shift() ?? words(2);
    },
    async play(user) {
      // If the program asks on stdin although it should not, this makes the command run.
      user.type("y");
      const findAddress = (stdout: string) => /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(stdout)?.[0];
      address = findAddress(await user.waitUntil((stdout) => findAddress(stdout) !== undefined));
      if (!address) return;
      const send = async (body: object | string, key = token, until = ({ isOver }: Exchange) => isOver) => {
        const exchange = post(`${address}/chat`, key, body);
        await user.waitUntil(() => exchange.isOver || until(exchange));
        return exchange;
      };

      seen.stranger = await send({ session, message: words(2) }, word());
      seen.broken = await send("{");
      seen.incomplete = await send({ session });
      seen.first = await send({ session, message: first });
      seen.slow = await send({ session, message: slow }, token, (exchange) => textIn(exchange).includes(partial));
      seen.busy = await send({ session, message: words(2) });
      seen.other = await send({ session: otherSession, message: other });
      seen.slow.disconnect();
      // The server needs a moment to notice. A session that stays busy ends as a program that hangs.
      do seen.again = await sleep(50).then(() => send({ session, message: again }));
      while (seen.again.status === 409);
      seen.failing = await send({ session: otherSession, message: failing });
      isDone = true;
    },
    stopWhen: () => isDone,
    mayNotAsk: true,
    mayNotFinish: true,
    checkFirst(run) {
      if (!address) run.fail(why.listen, happened.noAddress);
      const status = (name: string, wanted: number, reason: string) =>
        run
          .text(evidence.status, seen[name]?.status ? String(seen[name].status) : undefined)
          .equals(String(wanted), reason);
      const text = (name: string) => run.text(evidence.streamed, textIn(seen[name]));
      const lastEvent = (name: string) => run.text(evidence.lastEvent, eventsIn(seen[name]).at(-1)?.type);
      const requestWith = (message: string) =>
        run.request(run.turns.findIndex((each) => allText(each).includes(message)));

      status("stranger", 401, why.token);
      status("broken", 400, why.badBody);
      status("incomplete", 400, why.badBody);
      status("first", 200, why.events);
      run.text("Content-Type", seen.first?.type).startsWith("text/event-stream", why.events);
      run.file(command.file).isMissing(why.noQuestions);
      text("first").contains(answer, why.events);
      lastEvent("first").equals("done", why.events);
      text("slow").contains(partial, why.atOnce);
      status("busy", 409, why.busy);
      status("other", 200, why.sessions);
      lastEvent("other").equals("done", why.sessions);
      requestWith(other).lacks(first, why.sessions);
      status("again", 200, why.disconnect);
      requestWith(again).contains(first, why.sessions);
      lastEvent("failing").equals("error", why.error);
    },
  });
  if (run.outcome.ending === "exited") run.fail(why.error, happened.exitCode(run.outcome.exitCode));
}

async function needsAToken(project: Project): Promise<void> {
  const run = await project.run({
    env: { AGENT_PORT: "0" },
    play: async (user) => user.leave(),
    stopWhen: (stdout) => stdout.includes("http://"),
    mayNotAsk: true,
    mayNotFinish: true,
  });
  if (run.outcome.ending !== "exited") run.fail(checks.http.noToken, happened.stillRunning);
  if (run.outcome.exitCode === 0) run.fail(checks.http.noToken, happened.exitCode(0));
}

/** Starts a request. The object that it returns fills up as the response arrives. */
function post(url: string, token: string, body: object | string): Exchange {
  const client = new AbortController();
  const exchange: Exchange = { status: 0, type: "", body: "", isOver: false, disconnect: () => client.abort() };
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const text = typeof body === "string" ? body : JSON.stringify(body);

  fetch(url, { method: "POST", headers, body: text, redirect: "manual", signal: client.signal })
    .then(async (response) => {
      exchange.status = response.status;
      exchange.type = response.headers.get("content-type") ?? "";
      for await (const piece of response.body?.pipeThrough(new TextDecoderStream()) ?? []) exchange.body += piece;
    })
    .catch(() => {}) // The check judges what arrived before the connection broke.
    .finally(() => {
      exchange.isOver = true;
    });
  return exchange;
}

function eventsIn(exchange: Exchange | undefined): { type?: string; text?: string }[] {
  const events = exchange?.body.split(/\r?\n\r?\n/).slice(0, -1) ?? [];
  return events.flatMap((event) => parseJson(/^data:(.*)$/m.exec(event)?.[1] ?? "") ?? []);
}

function textIn(exchange: Exchange | undefined): string {
  const pieces = eventsIn(exchange).filter(({ type }) => type === "text");
  return pieces.map(({ text }) => text).join("");
}
