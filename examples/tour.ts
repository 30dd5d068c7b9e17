/** `pnpm start` runs every step's demo in order. `pnpm demo 3` runs one. */
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { ConfigError } from "@mini-hermes/core-loop";
import { ask } from "./kit/ask.ts";
import { type Entry, findDemos } from "./kit/catalogue.ts";
import { readCommandLine, usage, type Wanted } from "./kit/command-line.ts";
import { translate } from "./kit/language.ts";
import { harmless, Screen } from "./kit/screen.ts";
import { runScripted } from "./kit/scripted.ts";
import { Workspace } from "./kit/workspace.ts";

const screen = new Screen();
const recorded: object[] = [];

// Leaving through `exit` removes the temporary folder.
for (const [signal, code] of Object.entries({ SIGHUP: 129, SIGINT: 130, SIGTERM: 143 })) {
  process.on(signal, () => process.exit(code));
}
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await main(readCommandLine(process.argv.slice(2)));
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error(process.env.DEBUG ? error : `\n${harmless(screen.steady.text(message))}`);
  process.exit(error instanceof ConfigError ? 2 : 1);
}

async function main({ help, demo, live, prompt }: Wanted): Promise<void> {
  if (help) return console.log(usage());
  const workspace = new Workspace();
  screen.steady.alias(workspace.folder, "/home/you");
  screen.steady.alias(resolve(import.meta.dirname, ".."), "/mini-hermes");
  if (demo && live) return playLive(demo, prompt, workspace);

  // A key alone never spends money: a scripted run cannot even see one.
  for (const name of Object.keys(process.env)) {
    if (/^(MINI_HERMES_(?!HOME$|LANG$)|OPENAI_)|_API_KEYS?$|_PROXY$/i.test(name)) delete process.env[name];
  }
  await (demo ? play(demo, workspace) : tour(workspace));

  const file = process.env.DEMO_RECORD;
  if (file) writeFileSync(file, `${screen.steady.json({ version: 1, demos: recorded })}\n`);
}

async function tour(workspace: Workspace): Promise<void> {
  const steps = findDemos().filter(({ step }) => step);
  screen.text(
    translate(
      "An agent is a five-line loop. All the rest defends that loop against one failure or another. Each step of this tour shows a failure, then adds the one small thing that cures it.",
    ),
  );
  for (const [index, entry] of steps.entries()) {
    const question = translate("Enter for step {0} of {1}, q to stop: ", entry.name, steps.length);
    const answer = index ? await ask(`\n${question}`) : "";
    if (/^q/i.test(answer ?? "")) return screen.text(translate("To go on from here: pnpm demo {0}", entry.name));
    await play(entry, workspace);
  }
  const others = findDemos().filter(({ step }) => !step);
  screen.title(translate("Beyond the path"));
  for (const { name, load } of others) screen.text(`pnpm demo ${name}\n  ${(await load()).question}`);
  screen.text(`pnpm agent\n  ${translate("All of it in one agent, for your own files.")}`);
}

async function play({ folder, name, load }: Entry, workspace: Workspace): Promise<void> {
  const demo = await load();
  screen.title(demo.title);
  screen.text(demo.question);
  const scenes = await runScripted(demo, workspace, screen);
  screen.heading(translate("Next"));
  screen.row("read", demo.next.join("\n"), "bold");
  screen.row("change", `examples/${folder}/demo.ts`, "bold");
  screen.row("try", translate("pnpm demo {0} --live   (needs a key or a model server)", name), "bold");

  recorded.push({
    name: folder,
    title: demo.title,
    question: demo.question,
    scenes: scenes.map(({ title, events, model, claims }) => ({ title, events, requests: model.requests, claims })),
  });
}

async function playLive(entry: Entry, prompt: string | undefined, workspace: Workspace): Promise<void> {
  const [demo, { runLive }] = await Promise.all([entry.load(), import("./kit/live.ts")]);
  screen.title(demo.title);
  await runLive(demo, prompt ?? demo.live.prompt, workspace, screen);
}
