/** Typical mistakes, each made by one change to our solution. The proof shows that the stage's check catches each. */
import type { StageId } from "./stages.ts";

export type Mistake = [description: string, file: string, right: string | RegExp, wrong: string];

const [CLIENT, RUNNER, STORE] = ["llm-client.ts", "tool-runner.ts", "message-store.ts"];
const [SKILLS, PLAN, IGNORE] = ["layers/skills.ts", "layers/plan-mode.ts", "layers/agent-ignore.ts"];
const [MEMORY, MEM0] = ["layers/memory-rules.ts", "layers/mem0-style-memory.ts"];

export const MISTAKES: Record<StageId, Mistake[]> = {
  "model-call": [["sends a fixed prompt", "main.ts", "content: prompt", 'content: "Hello"']],
  "tool-call": [
    ["invents the file's content", "main.ts", 'readFileSync(path, "utf8")', '"Some text."'],
    ["does not describe its tool", "main.ts", "Read a text file.", ""],
  ],
  loop: [["takes any text for the answer", "main.ts", "while (reply.tool_calls?.length)", "while (!reply.content)"]],
  tools: [
    ["crashes when a tool fails", "main.ts", "return String(error)", "throw error"],
    ["gives its key to commands", "tools.ts", ", OPENAI_API_KEY: undefined", ""],
  ],
  "system-prompt": [
    ["rebuilds it", "conversation-loop.ts", "context.system", "new context.constructor().system"],
    ["gives the model only a path", "turn-context.ts", /"You are.*\n.*/, "process.cwd(),"],
  ],
  budget: [
    ["makes one call too few", "loop-controller.ts", "<=", "<"],
    ["ends with a message that says nothing", "loop-controller.ts", /"You cannot.*"/, '"x"'],
  ],
  retries: [
    ["ignores Retry-After", CLIENT, "retryAfterMs(error) ?? ", ""],
    ["does not back off", CLIENT, " * 2 ** (attempt - 1)", ""],
    ["gives up when the connection breaks", CLIENT, "!isTemporary(error)", "!isTemporary(error) || !error.status"],
    ["retries every error", CLIENT, " || !isTemporary(error)", ""],
  ],
  streaming: [
    ["drops the reasoning", CLIENT, ", reasoning_content: reasoning", ""],
    [
      "prints the answer twice",
      "main.ts",
      "await createAgent(options).run(prompt)",
      "console.log(await createAgent(options).run(prompt))",
    ],
    ["trusts a cut stream", CLIENT, "if (!finished)", "if (false)"],
    ["ignores the index of a fragment", CLIENT, "const call = ", "fragment.index = 0; const call = "],
  ],
  "bad-calls": [
    ["sends broken JSON back", STORE, "withValidArguments(message)", "message"],
    ["keeps only the start of a result", RUNNER, "result.slice(-MAX_RESULT_CHARS / 2)", '""'],
  ],
  sessions: [
    ["leaves a call without a result", STORE, "this.answerOpenCalls();", ""],
    ["resumes a session that has no name", "agent.ts", "session && ", ""],
    ["says that an interrupted call worked", STORE, /"Error: this call.*"/, '"ok"'],
    ["has no lasting default for AGENT_HOME", "main.ts", '".my-agent"', "String(process.pid)"],
  ],
  compression: [
    ["does not ask for a summary", STORE, /"Summarize.*"/, '""'],
    ["drops the summary", STORE, "[summary, ", "["],
    ["loses the prompt", STORE, "...keptRequest, ", ""],
    ["summarizes only some messages", STORE, "JSON.stringify(older)", "JSON.stringify(older.slice(1))"],
  ],
  layers: [
    ["runs a denied call", RUNNER, "if (reason) ", "if (reason) await tool.run(args); if (reason) "],
    ["matches a part of a name", "layers/basics.ts", "names.includes", "names.join().includes"],
  ],
  conversation: [
    ["has one budget for all turns", "loop-controller.ts", "this.callsMade = 0;", ""],
    ["exits on Ctrl-C", "terminal.ts", 'process.once("SIGINT", interrupt);', ""],
  ],
  "code-tools": [
    ["edits the first of several matches", "search-and-edit.ts", "start !== text.lastIndexOf(old)", "false"],
    [
      "changes the line endings",
      "search-and-edit.ts",
      "readFileSync(file))",
      'readFileSync(file)).replace(/\\r/g, "")',
    ],
    ["counts lines from 0", "tools.ts", "offset - 1, offset - 1", "offset, offset"],
  ],
  "time-limit": [["stops only the shell", "shell.ts", "-child.pid", "child.pid"]],
  approval: [
    ["takes anything but n for yes", "terminal.ts", '=== "y"', '!== "n"'],
    ["asks only about commands", "layers/approval.ts", /effects\?\.every.*\) return/, "effects) return"],
    ["asks about the working directory", "layers/approval.ts", 'relative(".", path)', '(relative(".", path) || ".")'],
  ],
  "skill-index": [
    ["sends the bodies", SKILLS, "...Frontmatter.parse(parseYaml(yaml))", "name: yaml, description: body"],
  ],
  "skill-loading": [["repeats the bootstrap skill", SKILLS, " && !wasSent(skill.body)", ""]],
  "soft-plan": [["does not wait for the answer", PLAN, "await userApproves", "userApproves"]],
  "hard-plan": [
    ["allows any file named PLAN.md", PLAN, "path !== resolve(PLAN_FILE)", "!path.endsWith(PLAN_FILE)"],
    ["does not save the mode", STORE, "this.save({ state })", "this.apply({ state })"],
  ],
  "path-rules": [
    [
      "compares prefixes",
      IGNORE,
      'relative(resolve(rule.path), path).split(sep)[0] !== ".."',
      "path.startsWith(resolve(rule.path))",
    ],
    ["shows protected files in a search", "search-and-edit.ts", "isHidden(file)", "false"],
    [
      "lets a rule give rights back",
      IGNORE,
      "rules.find(",
      'rules.some((r) => r.rights === "RW" && covers(r, path)) ? undefined : rules.find(',
    ],
  ],
  "real-paths": [
    ["misses a link with no target", "real-path.ts", "if (!isLink) return file", "return file"],
    ["opens another file than the one that it judged", "tools.ts", "readFileSync(resolve(path)", "readFileSync(path"],
  ],
  remember: [["saves API keys", MEMORY, "API_KEY.test(text)", "false"]],
  "memory-tiers": [
    ["never expires a task", MEMORY, "!isExpired(fact, this.now)", "true"],
    ["promotes by two tiers", MEMORY, "NEXT_TIER[fact.tier]", '"resident"'],
  ],
  extract: [
    [
      "adds an update as a new fact",
      MEM0,
      "memory.update(change.old, change.text)",
      'memory.add(change.text, "preference")',
    ],
    ["makes every updated fact resident", MEMORY, "fact.text = text;", 'fact.text = text; fact.tier = "resident";'],
  ],
  recall: [
    ["ignores how rare a word is", "bm25.ts", "rarity * count", "count"],
    ["counts words", "bm25.ts", /match.score \+= .*/, "match.score += (rarity * count) / match.words.length;"],
    ["ignores the length of a fact", "bm25.ts", "B = 0.75", "B = 0"],
    [
      "counts the automatic search",
      MEM0,
      "memory.search(prompt)",
      "(memory.countHits(memory.search(prompt)), memory.search(prompt))",
    ],
  ],
  subagent: [
    ["gives the subagent no guards", "agent.ts", "layers: guards", "layers: []"],
    ["saves the subagent's messages in the session", "agent.ts", "createAgent({ home,", "createAgent({ home, session,"],
  ],
  mcp: [["gives its key to servers", "mcp.ts", "...CHILD_ENV", "...process.env"]],
  "mcp-failures": [["takes a failure for a result", "mcp.ts", "result.isError", "false"]],
  "typed-answer": [
    ["does not check the value", "typed-answer.ts", "z.fromJSONSchema(jsonSchema)", "z.looseObject({})"],
  ],
  "skill-writing": [["accepts any name", "layers/skill-writing.ts", /\.regex\(.*\)/, ""]],
  evaluation: [
    [
      "trusts the agent's tests",
      "evaluation.ts",
      "cpSync(judge, copy, { recursive: true })",
      "cpSync(judge, copy, { recursive: true, force: false })",
    ],
  ],
  http: [["lets anyone in", "http.ts", "!hasToken(request, token)", "false"]],
};
