// #from system-prompt
/** Builds the agent from its parts, and runs one turn. Every setting comes from an environment variable. */
import { homedir } from "node:os";
import { join } from "node:path";
import { ConversationLoop } from "./conversation-loop.ts";
import type { Layer } from "./layer.ts";
import { agentIgnore } from "./layers/agent-ignore.ts";
import { auditLog, denyTools } from "./layers/basics.ts";
import { mem0StyleMemory } from "./layers/mem0-style-memory.ts";
import { Memory, memoryRules } from "./layers/memory-rules.ts";
import { planMode } from "./layers/plan-mode.ts";
import { skills } from "./layers/skills.ts";
import { LLMClient } from "./llm-client.ts";
import { LoopController } from "./loop-controller.ts";
import { MessageStore } from "./message-store.ts";
import { ToolRunner } from "./tool-runner.ts";
import { BUILT_IN_TOOLS } from "./tools.ts";
import { TurnContext } from "./turn-context.ts";

const { env } = process;
const prompt = process.argv.at(-1) ?? "";
const home = env.AGENT_HOME ?? join(homedir(), ".my-agent"); // #from sessions
const now = env.AGENT_NOW ? Date.parse(env.AGENT_NOW) : Date.now(); // #from memory-tiers

const llm = new LLMClient({
  model: env.OPENAI_MODEL ?? "",
  retryMs: Number(env.AGENT_RETRY_MS ?? 500), // #from retries
  onText: (text) => process.stdout.write(text), // #from streaming
});
// #until sessions
// const store = new MessageStore();
// #end
// #from sessions
const store = new MessageStore({
  file: env.AGENT_SESSION && join(home, "sessions", `${encodeURIComponent(env.AGENT_SESSION)}.jsonl`),
  maxChars: Number(env.AGENT_CONTEXT_CHARS ?? 200_000), // #from compression
  llm, // #from compression
});
// #end
// #before memory-tiers: const memory = new Memory(join(home, "memory.json"));
const memory = new Memory(join(home, "memory.json"), now); // #from remember

// #from layers
const layers: Layer[] = [
  denyTools(env.AGENT_DENY_TOOLS?.split(",") ?? []),
  auditLog(env.AGENT_AUDIT_LOG),
  // #before skill-loading: skills(join(home, "skills")),
  skills(join(home, "skills"), store), // #from skill-index
  // #before hard-plan: planMode(() => env.AGENT_APPROVE === "yes"),
  planMode(() => env.AGENT_APPROVE === "yes", store), // #from soft-plan
  agentIgnore(), // #from path-rules
  memoryRules(memory), // #from remember
  mem0StyleMemory(memory, llm), // #from extract
];
// #end

const loop = new ConversationLoop({
  // #before layers: context: new TurnContext(),
  context: new TurnContext(layers),
  controller: new LoopController(Number(env.AGENT_MAX_CALLS ?? 20)), // #from budget
  llm,
  // #before layers: tools: new ToolRunner(BUILT_IN_TOOLS),
  tools: new ToolRunner([...BUILT_IN_TOOLS, ...layers.flatMap((layer) => layer.tools ?? [])], layers),
  store,
});

try {
  // #before streaming: console.log(await loop.run(prompt));
  await loop.run(prompt);
  for (const layer of layers) await layer.afterTurn?.(prompt); // #from layers
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
