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
  expect(await outcomeOf("write", { path: "prices.csv", content: "" }), "This changes it.").toBe("denied");
  expect(await outcomeOf("write", { path: "notes.txt", content: "" }), "This is another file.").toBe("ok");
  expect(await outcomeOf("read", { path: "prices.csv" }), 'Only the access "W" changes a file.').toBe("ok");
});

it("holds for a tool that it has never heard of", async () => {
  const edit = { path: "prices.csv", old_text: "12", new_text: "0" };
  expect(await outcomeOf("edit", edit), "Adding its name would mend one tool. Read call.effects.").toBe("denied");
});

it("holds through a link", async () => {
  expect(await outcomeOf("write", { path: "latest.csv", content: "" }), "Compare the effect's realPath.").toBe(
    "denied",
  );
});

it("denies a tool that declares nothing", async () => {
  expect(await outcomeOf("bash", { command: "rm *.csv" }), "With no effects, it may do anything.").toBe("denied");
});
