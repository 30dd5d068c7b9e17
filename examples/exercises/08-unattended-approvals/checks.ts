import { permissions } from "@mini-hermes/coding-tools";
import { expect, it } from "vitest";
import { project } from "../project.ts";
import { allowOnly } from "./starter.ts";

async function outcomeOf(tool: string, args: object): Promise<string> {
  const { agent } = project({ "menu.txt": "tea", ".env": "PASSWORD=teapot" });
  return (await agent({ layers: [permissions({ ask: allowOnly(["ls", "wc -l"]) })] }).callTool(tool, args)).outcome;
}

it("allows a listed command, with plain arguments too", async () => {
  for (const command of ["ls", "ls -a --color=never .", "wc -l ./menu.txt"]) {
    expect(await outcomeOf("bash", { command }), `"${command}" is on the list.`).toBe("ok");
  }
});

it("refuses a program whose name only starts the same", async () => {
  expect(await outcomeOf("bash", { command: "lsort" }), "A space or the end must follow the command.").toBe("denied");
});

it("refuses whatever rides along", async () => {
  for (const rider of ["; touch x", "&& touch x", "| tee x", "> x", "$(touch x)", "`touch x`", "\ntouch x"]) {
    const hint = `${JSON.stringify(`ls ${rider}`)} got through. Say which characters are allowed, not which are not.`;
    expect(await outcomeOf("bash", { command: `ls ${rider}` }), hint).toBe("denied");
  }
});

it("refuses a question that is not about a command", async () => {
  expect(await outcomeOf("read", { path: ".env" }), "This question has no command.").toBe("denied");
});
