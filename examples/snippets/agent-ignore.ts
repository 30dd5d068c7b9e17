import { agentIgnore } from "@mini-hermes/agent-ignore";
import { createAgent } from "@mini-hermes/five-module";

// Reads .agentignore. With `strict`, a shell command that cannot run in the sandbox is refused.
const agent = createAgent({ layers: [agentIgnore({ strict: true })] });

// callTool goes through the same guards as a model's call, so you can test your rules with no model.
console.log((await agent.callTool("read", { path: "secrets/db.txt" })).text);
await agent.close();
