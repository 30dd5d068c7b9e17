import { createAgent } from "@mini-hermes/five-module";
import { skills } from "@mini-hermes/skills";

// Reads my-skills/<name>/SKILL.md, and leaves out the project's and the user's own skills.
const agent = createAgent({ layers: [skills({ dirs: ["my-skills"], project: false, user: false })] });
console.log((await agent.run("Write the release notes for 1.2.")).text);
await agent.close();
