import { agentIgnore } from "@mini-hermes/agent-ignore";
import { createAgent } from "@mini-hermes/five-module";

// Reads .agentignore. `strict` refuses the shell wherever the kernel cannot bind it.
const agent = createAgent({ layers: [agentIgnore({ strict: true })] });

// callTool passes the same guards as a model's call, so you can test your rules with no model.
console.log((await agent.callTool("read", { path: "secrets/db.txt" })).text);
await agent.close();
