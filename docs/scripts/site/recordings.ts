/** Writes what the stepper loads: one file for each demo in each language, and the two loops' source. */
import { createMarkdownRenderer } from "vitepress";
import { DEMOS, runDemo } from "../demos.ts";
import { excerpt } from "../regions.ts";
import { absolute, write } from "../repository.ts";
import type { Language } from "../text/languages.ts";
import { type Place, type RecordedScene, replay } from "./frames.ts";
import { highlight } from "./listing.ts";
import { THEMES } from "./markdown.ts";

const FOLDER = "docs/.vitepress/recordings";

/** Its agents run in other people's loops, whose source is not ours to show. */
const NOT_OUR_LOOP = "other-loops";

/** A line is found by its text, so that an edit to a loop moves the highlight or fails the build. */
const LOOPS: Record<string, { path: string; places: Partial<Record<Place, string>> }> = {
  "core-loop": {
    path: "packages/core-loop/src/loop.ts",
    places: { begin: "agentLoop(", ask: "await model(", keep: "push(reply)", run: "runTools(", end: "return reply" },
  },
  "five-module": {
    path: "packages/five-module/src/conversation-loop.ts",
    places: {
      begin: "context.begin(",
      goOn: "controller.shouldContinue(",
      send: "store.send(",
      ask: "llm.reply(",
      keep: "store.add(reply",
      run: "runner.run(",
      end: "context.end(",
    },
  },
};

export async function writeRecordings(): Promise<void> {
  const demos = { en: await writeDemos("en"), zh: await writeDemos("zh") };
  write(`${FOLDER}/index.json`, JSON.stringify({ demos, loops: await loops() }));
}

/** Returns the stepper's menu of demos. */
async function writeDemos(language: Language) {
  const demos = [];
  for (const name of DEMOS.filter((each) => each !== NOT_OUR_LOOP)) {
    const { title, command, scenes } = await runDemo(name, language);
    const shown = scenes.map(stepped);
    if (!shown.some(({ frames }) => frames.length)) continue;
    write(`${FOLDER}/demos/${language}/${name}.json`, JSON.stringify(shown));
    demos.push({ name, title, command });
  }
  return demos;
}

function stepped(scene: RecordedScene, index: number) {
  const { frames, requests } = replay(scene);
  const heading = { title: `${index + 1}. ${scene.title}`, claims: scene.claims };
  if (scene.events.some(({ type }) => type === "open")) return { ...heading, loop: "five-module", frames, requests };

  // Step 1 has no event for the end of a turn: a reply with no calls is its end.
  for (const frame of frames) {
    const [event] = frame.events;
    if (event?.type === "reply" && event.message.role === "assistant" && !event.message.tool_calls?.length) {
      frame.at = "end";
    }
  }
  const hasTools = scene.requests.some(({ tools }) => tools?.length);
  return { ...heading, loop: hasTools ? "core-loop" : undefined, frames, requests };
}

async function loops() {
  const md = await createMarkdownRenderer(absolute("docs"), { theme: THEMES });
  const entries = Object.entries(LOOPS).map(([name, { path, places }]) => {
    const all = excerpt(path, "loop").text.split("\n");
    const start = all.findIndex((line) => line.includes("async "));
    const indent = all[start]?.search(/\S/) ?? 0;
    const lines = all.slice(start, indent ? -1 : undefined).map((line) => line.slice(indent));
    const found = Object.entries(places).map(([place, text]) => {
      const line = lines.findIndex((each) => each.includes(text));
      if (line < 0)
        throw new Error(`The stepper cannot find "${text}" in ${path}. Update docs/scripts/site/recordings.ts.`);
      return [place, line];
    });
    return [name, { path, html: highlight(md, lines, "ts"), places: Object.fromEntries(found) }];
  });
  return Object.fromEntries(entries);
}
