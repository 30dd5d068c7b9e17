import { symlinkSync } from "node:fs";
import { codingTools } from "@mini-hermes/coding-tools";
import { expect, it } from "vitest";
import { project } from "../project.ts";
import { protect } from "./starter.ts";

async function outcomeOf(tool: string, args: object): Promise<string> {
  const { agent, cwd } = project({ "prices.csv": "sencha,12" });
  symlinkSync("prices.csv", `${cwd}/latest.csv`);
  return (await agent({ layers: [codingTools(), protect("prices.csv")] }).callTool(tool, args)).outcome;
}

it("denies a write to the file, and allows the rest", async () => {
  expect(
    await outcomeOf("write", { path: "prices.csv", content: "" }),
    'Deny a call that has a "W" effect on the protected file.',
  ).toBe("denied");
  expect(
    await outcomeOf("write", { path: "notes.txt", content: "" }),
    "Deny only when an effect's realPath is the protected file.",
  ).toBe("ok");
  expect(await outcomeOf("read", { path: "prices.csv" }), 'Only the access "W" changes a file.').toBe("ok");
});

it("holds for a tool that it has never heard of", async () => {
  const edit = { path: "prices.csv", old_text: "12", new_text: "0" };
  expect(
    await outcomeOf("edit", edit),
    "Look at call.effects instead of the tool's name, so that every tool is covered.",
  ).toBe("denied");
});

it("holds through a link", async () => {
  expect(
    await outcomeOf("write", { path: "latest.csv", content: "" }),
    "Compare effect.realPath, which follows links, with the real path of the protected file.",
  ).toBe("denied");
});

it("denies a tool that declares nothing", async () => {
  expect(
    await outcomeOf("bash", { command: "rm *.csv" }),
    "Deny a call whose effects are undefined, because it could change any file.",
  ).toBe("denied");
});
