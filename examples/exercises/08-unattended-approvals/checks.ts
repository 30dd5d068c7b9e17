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
    expect(
      await outcomeOf("bash", { command }),
      `Answer "once" for "${command}". Plain arguments may hold letters, digits and . / = -.`,
    ).toBe("ok");
  }
});

it("refuses a program whose name only starts the same", async () => {
  expect(
    await outcomeOf("bash", { command: "lsort" }),
    "Require a space, or the end of the text, after the listed command.",
  ).toBe("denied");
});

it("refuses a second command or a redirection after the listed command", async () => {
  for (const rider of ["; touch x", "&& touch x", "| tee x", "> x", "$(touch x)", "`touch x`", "\ntouch x"]) {
    const hint = `${JSON.stringify(`ls ${rider}`)} got through. Say which characters are allowed, not which are not.`;
    expect(await outcomeOf("bash", { command: `ls ${rider}` }), hint).toBe("denied");
  }
});

it("refuses a question that is not about a command", async () => {
  expect(await outcomeOf("read", { path: ".env" }), 'Answer "no" when question.command is undefined.').toBe("denied");
});
