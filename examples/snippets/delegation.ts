import { delegation } from "@mini-hermes/delegation";
import { createAgent } from "@mini-hermes/five-module";

// Children that can look but not touch.
const agent = createAgent({ layers: [delegation({ tools: ["read", "grep", "find"], maxSteps: 10 })] });
console.log((await agent.run("Have a child look for errors in each log file.")).text);
await agent.close();
