/** Typical mistakes, each made by one change to our solution. The proof shows that the stage's check catches each. */
import type { StageId } from "./stages.ts";

export type Mistake = [description: string, file: string, right: string, wrong: string];

const [CLIENT, RUNNER, STORE] = ["llm-client.ts", "tool-runner.ts", "message-store.ts"];
const [SKILLS, PLAN, IGNORE] = ["layers/skills.ts", "layers/plan-mode.ts", "layers/agent-ignore.ts"];
const [MEMORY, MEM0] = ["layers/memory-rules.ts", "layers/mem0-style-memory.ts"];

export const MISTAKES: Record<StageId, Mistake[]> = {
  "model-call": [["sends a fixed prompt", "main.ts", "content: prompt", 'content: "Hello"']],
  "tool-call": [["invents the file's content", "main.ts", 'readFileSync(path, "utf8")', '"Some text."']],
  loop: [["takes any text for the answer", "main.ts", "while (reply.tool_calls?.length)", "while (!reply.content)"]],
  tools: [
    ["crashes when a tool fails", "main.ts", "return String(error)", "throw error"],
    ["gives its key to commands", "tools.ts", ", OPENAI_API_KEY: undefined", ""],
  ],
  "system-prompt": [["rebuilds it", "conversation-loop.ts", "context.system", "new context.constructor().system"]],
  budget: [["makes one call too few", "loop-controller.ts", "<=", "<"]],
  retries: [
    ["ignores Retry-After", CLIENT, "retryAfterMs(error) ?? ", ""],
    ["does not back off", CLIENT, " * 2 ** (attempt - 1)", ""],
    ["gives up when the connection breaks", CLIENT, "!isTemporary(error)", "!isTemporary(error) || !error.status"],
    ["retries every error", CLIENT, " || !isTemporary(error)", ""],
  ],
  streaming: [
    ["trusts a cut stream", CLIENT, "if (!finished)", "if (false)"],
    ["ignores the index of a fragment", CLIENT, "const call = ", "fragment.index = 0; const call = "],
  ],
  "bad-calls": [
    ["sends broken JSON back", STORE, "withValidArguments(message)", "message"],
    ["keeps only the start of a result", RUNNER, "result.slice(-MAX_RESULT_CHARS / 2)", '""'],
  ],
  sessions: [
    ["leaves a call without a result", STORE, "this.answerOpenCalls();", ""],
    ["resumes a session that has no name", "main.ts", "env.AGENT_SESSION && ", ""],
  ],
  compression: [
    ["drops the summary", STORE, "[summary, ", "["],
    ["loses the prompt", STORE, "...keptRequest, ", ""],
    ["summarizes only some messages", STORE, "JSON.stringify(older)", "JSON.stringify(older.slice(1))"],
  ],
  layers: [["runs a denied call", RUNNER, "if (reason) ", "if (reason) await tool.run(args); if (reason) "]],
  "skill-index": [
    ["sends the bodies", SKILLS, "...Frontmatter.parse(parseYaml(yaml))", "name: yaml, description: body"],
  ],
  "skill-loading": [["repeats the bootstrap skill", SKILLS, " && !wasSent(skill.body)", ""]],
  "soft-plan": [["approves by default", "main.ts", '=== "yes"', '!== "no"']],
  "hard-plan": [
    ["allows any file named PLAN.md", PLAN, "path !== resolve(PLAN_FILE)", "!path.endsWith(PLAN_FILE)"],
    ["does not save the mode", STORE, "this.save({ state })", "this.apply({ state })"],
  ],
  "path-rules": [
    ["compares prefixes", IGNORE, 'relative(folder, path).split(sep)[0] !== ".."', "path.startsWith(folder)"],
    [
      "lets a rule give rights back",
      IGNORE,
      "rules.find(",
      'rules.some((r) => r.rights === "RW" && contains(r.path, path)) ? undefined : rules.find(',
    ],
  ],
  "real-paths": [["misses a link with no target", IGNORE, "if (!isLink) return file", "return file"]],
  remember: [["saves API keys", MEMORY, "API_KEY.test(text)", "false"]],
  "memory-tiers": [
    ["never expires a task", MEMORY, "!isExpired(fact, now)", "true"],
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
    ["ignores the length of a fact", "bm25.ts", "B = 0.75", "B = 0"],
    [
      "counts the automatic search",
      MEM0,
      "memory.search(prompt)",
      "(memory.countHits(memory.search(prompt)), memory.search(prompt))",
    ],
  ],
};
