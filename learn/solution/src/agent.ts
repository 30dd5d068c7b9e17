// #from system-prompt
/** Builds an agent from its parts. */
import { join } from "node:path";
import { ConversationLoop } from "./conversation-loop.ts";
import type { Layer } from "./layer.ts";
import { agentIgnore } from "./layers/agent-ignore.ts";
import { approval } from "./layers/approval.ts";
import { auditLog, denyTools } from "./layers/basics.ts";
import { mem0StyleMemory } from "./layers/mem0-style-memory.ts";
import { Memory, memoryRules } from "./layers/memory-rules.ts";
import { planMode } from "./layers/plan-mode.ts";
import { skillWriting } from "./layers/skill-writing.ts";
import { skills } from "./layers/skills.ts";
import { subagent } from "./layers/subagent.ts";
import { LLMClient } from "./llm-client.ts";
import { LoopController } from "./loop-controller.ts";
import { MessageStore } from "./message-store.ts";
import { SEARCH_AND_EDIT_TOOLS } from "./search-and-edit.ts";
import { ToolRunner } from "./tool-runner.ts";
import { BUILT_IN_TOOLS, type Tool } from "./tools.ts";
import { TurnContext } from "./turn-context.ts";

const { env } = process;

export interface Agent {
  /** Runs one turn, and returns the model's answer. */
  // #before conversation: run(prompt: string): Promise<string>;
  run(prompt: string, signal: AbortSignal): Promise<string>;
}

// #from streaming
export interface AgentOptions {
  /** Receives the model's text as it arrives. */
  onText(text: string): void;
  // #from sessions
  /** The folder for the agent's own files. */
  home: string;
  /** The name under which the conversation is saved. */
  session?: string;
  // #end
  // #from approval
  /** Asks the user a question, and returns true for yes. */
  ask(question: string, signal: AbortSignal): Promise<boolean>;
  // #end
  // #from subagent
  /** These replace the usual layers. */
  layers?: Layer[];
  // #end
  // #from mcp
  /** These are offered beside the usual tools. */
  tools?: Tool[];
  // #end
}
// #end

// #before streaming: export function createAgent(): Agent {
export function createAgent(options: AgentOptions): Agent {
  const { home, session } = options; // #from sessions
  const controller = new LoopController(Number(env.AGENT_MAX_CALLS ?? 20)); // #from budget
  const llm = new LLMClient({
    model: env.OPENAI_MODEL ?? "",
    retryMs: Number(env.AGENT_RETRY_MS ?? 500), // #from retries
    onText: options.onText, // #from streaming
    controller, // #from conversation
  });
  // #until sessions
  // const store = new MessageStore();
  // #end
  // #from sessions
  const store = new MessageStore({
    file: session && join(home, "sessions", `${encodeURIComponent(session)}.jsonl`),
    maxChars: Number(env.AGENT_CONTEXT_CHARS ?? 200_000), // #from compression
    llm, // #from compression
  });
  // #end
  // #before subagent: const layers = createLayers();
  const layers = options.layers ?? createLayers(); // #from layers
  const layerTools = layers.flatMap((layer) => layer.tools ?? []); // #from layers
  // #before code-tools: const tools = [...BUILT_IN_TOOLS, ...layerTools];
  // #before mcp: const tools = [...BUILT_IN_TOOLS, ...SEARCH_AND_EDIT_TOOLS, ...layerTools];
  const tools = [...BUILT_IN_TOOLS, ...SEARCH_AND_EDIT_TOOLS, ...layerTools, ...(options.tools ?? [])]; // #from layers

  const loop = new ConversationLoop({
    // #before layers: context: new TurnContext(),
    context: new TurnContext(layers),
    controller, // #from budget
    llm,
    // #before layers: tools: new ToolRunner(BUILT_IN_TOOLS),
    // #before conversation: tools: new ToolRunner(tools, layers),
    tools: new ToolRunner(tools, layers, controller),
    store,
  });

  // #until layers
  // return loop;
  // #end
  // #from layers
  return {
    // #before conversation: async run(prompt) {
    async run(prompt, signal) {
      controller.startTurn(signal); // #from conversation
      const answer = await loop.run(prompt);
      for (const layer of layers) await layer.afterTurn?.(prompt);
      return answer;
    },
  };

  function createLayers(): Layer[] {
    // #from approval
    const ask = (question: string) => options.ask(question, controller.signal);
    const approves = async (question: string) => env.AGENT_APPROVE === "yes" || ask(question);
    // #end
    const now = env.AGENT_NOW ? Date.parse(env.AGENT_NOW) : Date.now(); // #from memory-tiers
    // #before memory-tiers: const memory = new Memory(join(home, "memory.json"));
    const memory = new Memory(join(home, "memory.json"), now); // #from remember

    return [
      denyTools(env.AGENT_DENY_TOOLS?.split(",").map((name) => name.trim()) ?? []),
      auditLog(env.AGENT_AUDIT_LOG),
      // #before skill-loading: skills(join(home, "skills")),
      skills(join(home, "skills"), store), // #from skill-index
      // #before hard-plan: planMode(approves),
      planMode(approves, store), // #from soft-plan
      agentIgnore(), // #from path-rules
      memoryRules(memory), // #from remember
      mem0StyleMemory(memory, llm), // #from extract
      subagent(createChild), // #from subagent
      skillWriting(join(home, "skills"), ask), // #from skill-writing
      // #from approval
      // This guard comes last, so that the user is never asked about a call that another guard denies.
      // #before path-rules: approval(approves),
      approval(approves, ask),
      // #end
    ];
  }
  // #end

  // #from subagent
  /**
   * A subagent gets our guards, or it would be a way around them. It gets none of our layers' tools, so it cannot
   * delegate again, and no `afterTurn`, so its task is not remembered as something that the user said.
   */
  function createChild(): Agent {
    const guards = layers.map(({ guard, hides, afterTool }) => ({ guard, hides, afterTool }));
    return createAgent({ home, ask: options.ask, layers: guards, onText: () => {} });
  }
  // #end
}
