import { existsSync, readFileSync } from "node:fs";
import { call } from "@mini-hermes/scripted-model";
import { expect, it } from "vitest";
import { runProgram } from "../test/run-program.ts";

const source = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const sent = (request) => JSON.stringify(request.messages);

const run = (snippet, script, files) => runProgram(new URL(`./${snippet}.ts`, import.meta.url), script, files);

it("core-loop runs a tool of one's own", async () => {
  const { model, printed } = await run("core-loop", [call("count", { tea: "sencha" }), "Twelve."]);
  expect([model.lastToolResult(), printed]).toEqual(["12 tins", "Twelve."]);
});

it("five-module denies a write and the shell", async () => {
  const calls = [call("write", { path: "a.txt", content: "" }), call("bash", { command: "touch a.txt" }), call("ls")];
  const { model, printed } = await run("five-module", [calls, "Tea."], { "menu.txt": "" });
  expect([model.lastToolResult(), printed]).toEqual(["menu.txt", "done Tea."]);
});

it("defences falls back, and stores the session", async () => {
  const { model, printed } = await run("defences", [{ status: 402 }, "Nothing."]);
  expect(model.requests.at(-1).model).toBe("spare");
  expect(printed).toMatch(/Falling back to spare.\nNothing.$/);
  expect(readFileSync("sessions/shop.jsonl", "utf8")).toContain("Nothing.");
});

it("skills loads from the mounted folder", async () => {
  const files = { "my-skills/notes/SKILL.md": "---\ndescription: For releases.\n---\nBe brief." };
  const { model } = await run("skills", [call("load_skill", { name: "notes" }), "Done."], files);
  expect(model.lastToolResult()).toContain("Be brief.");
});

it("plan-mode prints the plan and changes nothing", async () => {
  const plan = (request) => call("write", { path: sent(request).match(/file is (\S+?\.md)/)[1], content: "A plan." });
  const early = call("write", { path: "shop.toml", content: "" });
  const { printed } = await run("plan-mode", [plan, call("exit_plan_mode"), early, "Waiting."]);
  expect([printed, existsSync("shop.toml")]).toEqual(["A plan.", false]);
});

it("agent-ignore denies the read", async () => {
  const { printed } = await run("agent-ignore", [], { ".agentignore": "secrets/", "secrets/db.txt": "teapot" });
  expect(printed).toMatch(/^DENIED.*"secrets\/"/);
});

it("memory-rules carries a fact into the next conversation", async () => {
  const { model } = await run("memory-rules", ["Noted.", "Lemon."]);
  expect(model.requests).toHaveLength(2);
  expect(model.requests[1].messages[0].content).toContain("allergic to nuts");
});

it("mem0-style-memory finds what it stored", async () => {
  expect((await run("mem0-style-memory", [])).printed).toBe("Her sister works in Lima.");
});

it("coding-tools edits and tests, but denies the shell", async () => {
  const edit = call("edit", { path: "a.txt", old_text: "old", new_text: "new" });
  const files = { "a.txt": "old", "package.json": JSON.stringify({ scripts: { test: "grep new a.txt" } }) };
  const script = [edit, call("bash", { command: "rm a.txt" }), call("run_tests"), "Fixed."];
  expect((await run("coding-tools", script, files)).model.lastToolResult()).toMatch(/^Passed/);
});

it("delegation gives a child only those tools", async () => {
  const { model } = await run("delegation", [call("delegate", { tasks: ["Read web.log."] }), "No errors.", "None."]);
  expect(model.requests[1].tools.map((tool) => tool.function.name).sort()).toEqual(["find", "grep", "read"]);
});

it("mcp calls the server", async () => {
  const files = { "stock-server.mjs": source("../mcp/stock-server.mjs") };
  const { model } = await run("mcp", [call("mcp__stock__count", { tea: "sencha" }), "Twelve."], files);
  expect(model.lastToolResult()).toBe("12 tins");
});

it("front-end runs a layer's command, and then its turn", async () => {
  const { model, printed } = await run("front-end", [call("write", { path: "a.txt", content: "" }), "Planning."]);
  expect(model.lastToolResult()).toMatch(/^DENIED: Plan mode is on/);
  expect(printed).toMatch(/> write\nPlanning.$/);
});

it("CONTRIBUTING.md shows the layer and its test as they are", () => {
  for (const file of ["./lockfiles.ts", "./lockfiles.test.ts"]) {
    expect(source("../../CONTRIBUTING.md")).toContain(source(file));
  }
});

it("waiting approves the refund, and prints a typed answer", async () => {
  const answer = call("final_answer", { reply: "Done.", refunded: true });
  const { model, printed } = await run("waiting", [call("refund", { order: 7, dollars: 35 }), answer]);
  expect([model.lastToolResult(), printed]).toEqual(["Refunded order 7.", "true Done."]);
});
