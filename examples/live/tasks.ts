/** Small tasks whose outcome a program can judge. No answer can be guessed, so a pass shows that a tool really ran. */
import { randomInt } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Task {
  name: string;
  /** What the task's temporary folder holds. */
  files: Record<string, string | Uint8Array>;
  prompt: string;
  passed(answer: string, cwd: string): boolean;
}

const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
const typescriptVersion: string = JSON.parse(manifest).devDependencies.typescript;
const code = String(randomInt(1000, 10_000));

export const TASKS: Task[] = [
  {
    name: "repository",
    // A copy, so that no model can change the real one.
    files: { "package.json": manifest },
    prompt: "Read the file package.json. Which version of typescript does it list?",
    passed: (answer) => answer.includes(typescriptVersion),
  },
  {
    name: "utf-16",
    files: { "door.txt": Buffer.from(`\uFEFFThe door code is ${code}.\r\n`, "utf16le") },
    prompt: "Read the file door.txt. What is the door code?",
    passed: (answer) => answer.includes(code),
  },
  {
    name: "search",
    files: { "tea.txt": "Green, no sugar.\n", [`note-${code}.txt`]: "TODO: water the plants\n" },
    prompt: "Search the files in the current folder for TODO. Which file has it?",
    passed: (answer) => answer.includes(`note-${code}`),
  },
  {
    name: "write",
    files: {},
    prompt: "Create the file greeting.txt with the content: good morning",
    passed: (_, cwd) => /^good morning\s*$/i.test(contentOf(join(cwd, "greeting.txt"))),
  },
  {
    name: "two-calls",
    files: {
      "start.txt": `The answer is in the file clue-${code}.txt.\n`,
      [`clue-${code}.txt`]: "The animal is an okapi.\n",
    },
    prompt: "Read the file start.txt, then read the file that it names. Which animal is it?",
    passed: (answer) => /okapi/i.test(answer),
  },
];

function contentOf(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}
