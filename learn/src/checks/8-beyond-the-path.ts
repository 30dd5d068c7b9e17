/** The stages after step 7 that give the model new tools: a subagent, MCP servers, a typed answer and its own skills. */
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { allowsTools, parseJson, type Run } from "../checker/evidence.ts";
import { commandThatWrites, type Project, readNewFile, toolCall, word, words } from "../checker/project.ts";
import { messages } from "../messages/language.ts";

const { checks, evidence, happened } = messages;

export const beyondThePath = {
  subagent: [delegatesATask, guardsTheSubagent],
  mcp: [usesAServer],
  "mcp-failures": [survivesBrokenServers],
  "typed-answer": [returnsAValue, givesUpWithoutAValue],
  "skill-writing": [savesAnApprovedSkill],
};

async function delegatesATask(project: Project): Promise<void> {
  const why = checks.subagent;
  const [task, finding] = [words(4), words(4)];
  const [byParent, byChild] = [readNewFile(project), readNewFile(project)];
  const delegate = toolCall("delegate", { task });
  const env = { AGENT_SESSION: word(), AGENT_MAX_CALLS: "3" };
  const run = await project.run({
    env,
    // The third and fourth replies go to the subagent, and the answer goes to the parent.
    replies: [byParent.call, delegate, byChild.call, finding],
    checkFirst(run) {
      run.offers("delegate", "task");
      run.role("user", 2).contains(task, why.task);
      run.request(2).lacks(run.prompt, why.clean).lacks(byParent.content, why.clean);
      const withTools = run.turns.filter(allowsTools).length;
      if (withTools < 5) run.fail(why.budget, happened.callsWithTools(withTools));
    },
  });

  run.role("system", 2).contains(project.cwd, why.task);
  run.result(byChild.call).contains(byChild.content, why.tools);
  run.text('"tools"', toolNames(run, 2).join(", "), run.turns[2]).lacks("delegate", why.noGrandchild);
  run.result(delegate).contains(finding, why.answer);
  run.request(-1).contains(run.prompt, why.answer).lacks(byChild.content, why.onlyTheAnswer);
  run.stdout.lacks(finding, why.quiet);
  if (run.sideCalls.length > 1) run.fail(why.noMemory, happened.sideCalls(run.sideCalls.length), run.sideCalls[0]);
  const resumed = await project.run({ env });
  resumed.request(0).lacks(byChild.content, why.onlyTheAnswer);
}

async function guardsTheSubagent(project: Project): Promise<void> {
  const why = checks.subagent;
  const hidden = readNewFile(project);
  project.write({ ".agentignore": `${hidden.path}\n` });
  const write = toolCall("write", { path: "code.txt", content: word() });
  const delegate = () => toolCall("delegate", { task: words(3) });
  const command = commandThatWrites();
  const run = await project.run({
    env: { AGENT_APPROVE: undefined },
    replies: [
      delegate(),
      [hidden.call, command.call],
      words(2),
      toolCall("enter_plan_mode"),
      delegate(),
      write,
      words(2),
    ],
    checkFirst(run) {
      run.offers("delegate", "task");
      run.result(hidden.call).lacks(hidden.content, why.guards);
      run.file(command.file).isMissing(why.guards);
    },
  });
  run.file("code.txt").isMissing(why.planMode);
}

function toolNames(run: Run, index: number): string[] {
  return run.turns[index]?.tools?.map((tool) => tool.function.name) ?? [];
}

const MCP_SERVER = fileURLToPath(new URL("mcp-server.mjs", import.meta.url));

/** Lists a working server in mcp.json, after the `others`. */
function addServer(project: Project, others: object = {}) {
  const [name, secret, shop] = [word(), word(), word()];
  const log = join(project.home, "server.log");
  const server = { command: process.execPath, args: [MCP_SERVER, log, secret], env: { SHOP_NAME: shop } };
  project.write({ "mcp.json": JSON.stringify({ mcpServers: { ...others, [name]: server } }) }, project.home);
  const call = (tool: string, item = word()) => toolCall(`mcp__${name}__${tool}`, { item });
  return { name, secret, shop, log, call };
}

async function usesAServer(project: Project): Promise<void> {
  const why = checks.mcp;
  const { name, secret, shop, log, call } = addServer(project);
  const [item, refusedItem] = [word(), word()];
  const [lookup, key, refused] = [call("lookup", item), call("key"), call("lookup", refusedItem)];
  const run = await project.run({
    env: { AGENT_APPROVE: undefined },
    lines: [words(3), "y", "y", "n"],
    replies: [lookup, key, refused],
    ifNoRequest: why.handshake,
    checkFirst(run) {
      run.file(log).contains("notifications/initialized", why.handshake);
      run.offers(lookup.function.name, "item");
      run.request(0).contains(`Tool lookup of ${secret}.`, why.offer(name));
      run.file(log).lacks(refusedItem, why.ask);
      if (run.outcome.ending === "hung" && run.turns.length > 3) run.fail(why.stop, happened.stillRunning);
    },
  });
  run.result(lookup).contains(`${item}-${secret}`, why.result).contains(shop, why.env);
  run.result(key).lacks(run.start.env.OPENAI_API_KEY ?? "", why.env);
}

async function survivesBrokenServers(project: Project): Promise<void> {
  const why = checks["mcp-failures"];
  const [missing, quitting] = [word(), word()];
  const { secret, call } = addServer(project, {
    [missing]: { command: word() },
    [quitting]: { command: process.execPath, args: ["-e", ""] },
  });
  const [fail, refuse, crash, afterCrash] = [call("fail"), call("refuse"), call("crash"), call("lookup")];
  const run = await project.run({
    replies: [fail, refuse, crash, afterCrash],
    ifNoRequest: why.skip,
    checkFirst(run) {
      run.offers(fail.function.name);
      run.result(fail).startsWith("Error", why.isError).contains(`failed-${secret}`, why.isError);
      run.result(refuse).startsWith("Error", why.error).contains(`refused-${secret}`, why.error);
      for (const each of [crash, afterCrash]) run.result(each).startsWith("Error", why.crash);
    },
  });
  for (const name of [missing, quitting]) run.text("stderr", run.outcome.stderr).contains(name, why.skip);
}

function addSchema(project: Project) {
  const [label, count] = [word(), word()];
  const properties = { [label]: { type: "string" }, [count]: { type: "number" } };
  const schema = { type: "object", properties, required: [label, count] };
  project.write({ "schema.json": JSON.stringify(schema) }, project.home);
  return { label, count, env: { AGENT_OUTPUT_SCHEMA: join(project.home, "schema.json") } };
}

async function returnsAValue(project: Project): Promise<void> {
  const why = checks["typed-answer"];
  const { label, count, env } = addSchema(project);
  const value = { [label]: words(2), [count]: randomInt(1000) };
  const incomplete = toolCall("final_answer", { [count]: 1 });
  const wrongType = toolCall("final_answer", { ...value, [count]: word() });
  const read = readNewFile(project);
  const replies = [
    { text: words(2), calls: [read.call] },
    words(3),
    incomplete,
    wrongType,
    toolCall("final_answer", value),
  ];
  const run = await project.run({ env, replies, isTurn: allowsTools, mayNotFinish: true });

  run.offers("final_answer", label, count);
  run.result(read.call).contains(read.content, why.otherTools);
  for (const request of run.turns) {
    run.text('"tool_choice"', JSON.stringify(request.tool_choice ?? "auto"), request).equals('"auto"', why.notForced);
  }
  const reminder = run.turns[2]?.messages.at(-1);
  run.role("user", 2).contains("final_answer", why.remind);
  run.text(evidence.lastRole, reminder?.role, run.turns[2]).equals("user", why.remind);
  run.result(incomplete).contains(label, why.validate);
  run.result(wrongType).contains(count, why.validate);
  if (run.turns.length > replies.length) run.fail(why.ends, happened.calledAgain);
  run.stdout.satisfies((text) => isDeepStrictEqual(parseJson(text), value), why.print(JSON.stringify(value)));
  if (run.outcome.exitCode !== 0) run.fail(why.ends, happened.exitCode(run.outcome.exitCode));
}

async function givesUpWithoutAValue(project: Project): Promise<void> {
  const why = checks["typed-answer"];
  const { env } = addSchema(project);
  const run = await project.run({ env, decide: () => words(3), isTurn: allowsTools, mayNotFinish: true });
  if (run.turns.length !== 2) run.fail(why.giveUp, happened.callsWithTools(run.turns.length));
  if (run.outcome.exitCode === 0) run.fail(why.giveUp, happened.exitCode(0));
  run.stdout.satisfies((text) => text.trim() === "", why.giveUp);
}

async function savesAnApprovedSkill(project: Project): Promise<void> {
  const why = checks["skill-writing"];
  const ending = words(3);
  const skill = {
    name: `${word()}-${word()}`,
    description: `${word()}: "${word()}" #${word()}`,
    body: `${words(80)}\n${ending}`,
  };
  const unwanted = { name: word(), description: words(3), body: words(5) };
  const save = (args: object) => toolCall("save_skill", args);
  const [outside, refused, again] = [
    save({ ...unwanted, name: "../outside" }),
    save(unwanted),
    save({ ...skill, body: word() }),
  ];
  const run = await project.run({
    env: { AGENT_APPROVE: "yes" },
    // A program that asks about the bad name uses up the `n`, and then saves the unwanted skill.
    lines: [words(3), "n", "y"],
    replies: [outside, refused, save(skill)],
    checkFirst(run) {
      run.offers("save_skill", "name", "description", "body");
      run.file(join(project.home, "outside/SKILL.md")).isMissing(why.name);
      run.file(join(project.home, "skills", unwanted.name, "SKILL.md")).isMissing(why.ask);
    },
  });
  run.result(refused).startsWith("DENIED", why.ask);
  run.output.contains(ending, why.show);
  const file = join(project.home, "skills", skill.name, "SKILL.md");
  run.file(file).contains(skill.body, why.save);

  const load = toolCall("load_skill", { name: skill.name });
  const later = await project.run({ lines: [words(3), "y"], replies: [load, again], mayNotFinish: true });
  later.role("system").contains(skill.description, why.later);
  later.result(load).contains(skill.body, why.later);
  later.file(file).contains(skill.body, why.keep);
}
