/** Calls each tool that loads a library or starts a process. */
import { agentLoop, builtinTools, type Message, type Model } from "@mini-hermes/core-loop";

const calls = Object.entries({ grep: { pattern: "needle" }, find: { pattern: "*.txt" }, bash: { command: "echo hi" } });
const tool_calls = calls.map(([name, args]) => ({
  id: name,
  type: "function" as const,
  function: { name, arguments: JSON.stringify(args) },
}));
const scripted: Model = async (messages) => ({
  role: "assistant",
  ...(messages.length
    ? {
        content: messages
          .slice(1)
          .map(({ content }) => content)
          .join(),
      }
    : { content: null, tool_calls }),
});

console.log(await agentLoop(scripted, [] as Message[], builtinTools));
