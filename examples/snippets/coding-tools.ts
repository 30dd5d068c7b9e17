import { checkpoints, codingTools, jobs, permissions } from "@mini-hermes/coding-tools";
import { createAgent } from "@mini-hermes/five-module";

// There is no `ask`, so whatever would need an answer is denied. It may edit the project and run its tests.
const unattended = permissions({ allowTools: ["run_tests"] });

const agent = createAgent({ layers: [codingTools(), jobs(), unattended, checkpoints()] });
console.log((await agent.run("Fix the failing test.")).text);
await agent.close();
