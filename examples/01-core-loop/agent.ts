/**
 * A whole agent in one file: a model, seven tools and a loop. Copy it into an empty folder, then:
 *
 *   npm install openai@6 zod@4 tsx
 *   DEEPSEEK_API_KEY=... npx tsx agent.ts "What is in this folder?"
 *
 * For any other provider, give its Chat Completions address, a model's name and your key. With OpenAI, for example:
 *
 *   export MINI_HERMES_BASE_URL=https://api.openai.com/v1
 *   export MINI_HERMES_MODEL=the-name-of-a-model
 *   export MINI_HERMES_API_KEY=$OPENAI_API_KEY
 *   npx tsx agent.ts "What is in this folder?"
 *
 * Other addresses:
 *
 *   Anthropic    https://api.anthropic.com/v1
 *   Gemini       https://generativelanguage.googleapis.com/v1beta/openai
 *   OpenRouter   https://openrouter.ai/api/v1
 *   Ollama       http://localhost:11434/v1 (it needs no key)
 */
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline/promises";
import OpenAI from "openai";
import { z } from "zod";

const MAX_CALLS = 20;
const MAX_RESULT = 20_000; // characters

// 1. The loop. Ask the model; if it wants tools, run them and ask again.

async function agent(prompt: string): Promise<string | null> {
  const messages: OpenAI.ChatCompletionMessageParam[] = [
    { role: "system", content: `You work in ${process.cwd()}. Look with your tools before you answer.` },
    { role: "user", content: prompt },
  ];
  for (let calls = 0; calls < MAX_CALLS; calls++) {
    const reply = await model(messages);
    messages.push(reply);
    if (!reply.tool_calls?.length) return reply.content;
    for (const call of reply.tool_calls) {
      // An error becomes the result, so the model can read it and try something else.
      const result = await runTool(call).catch(String);
      const content = result.length > MAX_RESULT ? `${result.slice(0, MAX_RESULT)}\n[cut: ask for less]` : result;
      // Cutting may split an emoji in half, which some providers refuse. `toWellFormed` replaces that half.
      messages.push({ role: "tool", tool_call_id: call.id, content: content.toWellFormed() || "(no output)" });
    }
  }
  throw new Error(`No answer after ${MAX_CALLS} model calls. Try a smaller task.`);
}

// 2. The model. It remembers nothing, so each call sends every message and every tool.

async function model(messages: OpenAI.ChatCompletionMessageParam[]): Promise<OpenAI.ChatCompletionMessage> {
  const { MINI_HERMES_BASE_URL: baseURL, MINI_HERMES_API_KEY, MINI_HERMES_MODEL, DEEPSEEK_API_KEY } = process.env;
  // We pass "none" to a server that needs no key. Otherwise the SDK would send it your OPENAI_API_KEY.
  const apiKey = baseURL ? MINI_HERMES_API_KEY || "none" : DEEPSEEK_API_KEY;
  if (!apiKey) {
    throw new Error(
      "Set DEEPSEEK_API_KEY. For any other provider, set MINI_HERMES_BASE_URL, MINI_HERMES_MODEL and MINI_HERMES_API_KEY.",
    );
  }
  const sdk = new OpenAI({ baseURL: baseURL || "https://api.deepseek.com", apiKey, organization: null, project: null });

  const { choices } = await sdk.chat.completions.create({
    model: MINI_HERMES_MODEL || "deepseek-flash",
    messages,
    tools: tools.map(({ name, description, parameters }) => ({
      type: "function",
      function: { name, description, parameters: z.toJSONSchema(parameters) },
    })),
  });
  if (!choices?.[0]) throw new Error("The server sent no message. Check its address.");
  return choices[0].message;
}

// 3. The tools. The model only writes a name and arguments; this code does the work.

async function runTool(call: OpenAI.ChatCompletionMessageToolCall): Promise<string> {
  if (call.type !== "function") throw new Error("Only function tools are offered.");
  const found = tools.find(({ name }) => name === call.function.name);
  if (!found) throw new Error(`There is no tool named ${call.function.name}.`);
  const args: unknown = JSON.parse(call.function.arguments || "{}");
  console.error(printable(`> ${found.name} ${JSON.stringify(args)}`));
  return found.run(args);
}

/** One schema describes the arguments to the model, checks them, and types them. */
function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (args: z.output<z.ZodObject<Shape>>) => string | Promise<string>,
) {
  const parameters = z.object(shape);
  return { name, description, parameters, run: (args: unknown) => run(parameters.parse(args)) };
}

const path = z.string();
const tools = [
  tool("read", "Read a text file.", { path }, ({ path }) => lines(path).join("\n")),
  tool("head", "Read a file's first ten lines.", { path }, ({ path }) => lines(path).slice(0, 10).join("\n")),
  tool("ls", "List a folder.", { path }, ({ path }) => readdirSync(path).join("\n")),
  tool("find", "List files whose path contains this text.", { pattern: z.string() }, ({ pattern }) => {
    const found = files(".").filter((file) => file.includes(pattern));
    return found.join("\n");
  }),
  tool("grep", "Find lines that contain this text, in any file.", { pattern: z.string() }, ({ pattern }) => {
    const hits = (file: string) => lines(file).flatMap((line) => (line.includes(pattern) ? `${file}: ${line}` : []));
    return files(".").flatMap(hits).join("\n");
  }),
  tool("write", "Create or replace a file.", { path, content: z.string() }, ({ path, content }) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return `Wrote ${path}.`;
  }),
  tool("bash", "Run a shell command.", { command: z.string() }, async ({ command }) => {
    if (!(await confirm("Run it? [y/N] "))) return "The user did not allow this command.";
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.endsWith("_API_KEY")));
    const { stdout, stderr, status, error } = spawnSync("bash", ["-c", command], { env, timeout: 60_000 });
    return `${stdout}${stderr}\n${error ?? `exit code ${status}`}`;
  }),
];

const lines = (file: string): string[] => readFileSync(file, "utf8").split("\n");

function files(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name === "node_modules" || entry.name.startsWith(".")) return [];
    if (entry.isDirectory()) return files(join(folder, entry.name));
    return entry.isFile() ? join(folder, entry.name) : [];
  });
}

// 4. The terminal: asking for permission, and printing the answer.

async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  terminal.on("SIGINT", () => process.exit(130));
  return /^y(es)?$/i.test(await terminal.question(question).finally(() => terminal.close()));
}

/** Replaces control characters, with which a model's text could clear the screen or hide part of a command. */
const printable = (text: string): string => text.replace(/(?![\n\t])[\p{Cc}\p{Bidi_Control}]/gu, "?");

agent(process.argv.slice(2).join(" ") || "What is in this folder?").then(
  (answer) => console.log(printable(answer ?? "")),
  (error: Error) => {
    console.error(printable(error.message));
    process.exitCode = 1;
  },
);
