/** Step 7: a model compares each new fact with the old ones, and search finds what was said. */
import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openMemory } from "@mini-hermes/mem0-style-memory";
import { createAgent } from "@mini-hermes/mem0-style-memory/agent";
import { createAgent as previousStep } from "@mini-hermes/memory-rules/agent";
import type { Request } from "@mini-hermes/scripted-model";
import { goToDay, now, shell } from "../06-memory-rules/shell.ts";
import type { Demo } from "../kit/index.ts";

const extracts = (text: string, kind: string): string => JSON.stringify({ facts: [{ text, kind, about: "user" }] });

/** The model names a known fact by the small number that the prompt gave it. */
const chooses = (event: string, known = "") =>
  function reply({ messages }: Request): string {
    const id = String(messages.at(-1)?.content).match(`"id":(\\d+),"text":"${known}"`)?.[1];
    return JSON.stringify({ memory: [{ fact: 0, event, id }] });
  };

/** A list of replies answers only the turns. This answers memory's own model calls from the same list. */
const inOrder =
  (...replies: (string | ((request: Request) => string))[]) =>
  (request: Request): string => {
    const next = replies.shift() ?? "";
    return typeof next === "string" ? next : next(request);
  };

const home = ["Noted.", extracts("Lives in Oslo", "identity")];
const move = ["Congratulations!", extracts("Lives in Lima", "identity")];

export default {
  title: "Step 7: Mem0-style memory",
  question: "How does memory stay true, and find what was said?",

  async run(scene) {
    const before = await scene("Step 6 only ever adds", inOrder(...home, ...move));
    let user = shell(before, previousStep, true);
    goToDay(before, 1);
    await user.say("I live in Oslo.");
    await user.say("I moved to Lima.");
    before.problem("The user now lives in two cities.", /Lima[\s\S]*Oslo/.test(await user.slashMemory()));

    const after = await scene("Step 7 compares first", inOrder(...home, ...move, chooses("UPDATE", "Lives in Oslo")));
    user = shell(after, createAgent, true);
    await user.say("I live in Oslo.");
    await user.say("I moved to Lima.");
    after.check("The move replaced the old fact.", !(await user.slashMemory()).includes("Oslo"));

    const turns = [
      ["I have a cat.", extracts("Has a cat", "fact"), chooses("ADD")],
      ["My cat is called Miso.", extracts("Has a cat called Miso", "fact"), chooses("UPDATE", "Has a cat")],
      ["Lima is home for me.", extracts("Home is Lima", "identity"), chooses("NONE", "Lives in Lima")],
      ["I gave Miso away.", extracts("Gave the cat Miso away", "fact"), chooses("DELETE", "Has a cat called Miso")],
    ] as const;
    const script = turns.flatMap(([, ...replies]) => replies);
    const library = await scene("The same memory as a library", script, { keepFiles: true });
    const url = join(library.home, "memory", "memory.db");
    const memory = await openMemory({ url, model: library.model, now });
    const owner = { userId: "default" };
    const events: string[] = [];
    for (const [text] of turns) {
      library.show("add", text);
      for (const { event, memory: fact } of (await memory.add(text, owner)).results) {
        library.show(event, fact);
        events.push(event);
      }
    }
    library.check("The deletion stored its reason too.", events.join() === "ADD,UPDATE,NONE,DELETE,ADD");

    await memory.add("每天晚上去人民广场跑步", { ...owner, infer: false });
    library.say("No embedder is set, so the semantic part of each score is 0.");
    const best: string[] = [];
    for (const query of ["What happened to Miso?", "广场"]) {
      library.show("search", query);
      for (const { memory: fact, score, signals } of (await memory.search(query, owner)).results) {
        const parts = Object.entries(signals).map(([name, value]) => `${name} ${value.toFixed(2)}`);
        library.show(score.toFixed(2), `${fact}  (${parts.join(", ")})`);
        best.push(fact);
      }
    }
    await memory.close();
    library.check(
      "Both searches found their fact, and not the deleted one.",
      /^Gave.*away,每天[^,]*$/.test(best.join()),
    );

    const cause = "The nightly export stalls because its cursor is never closed.";
    const later = await scene("What was said comes back", [cause, "An open cursor.", "Lima."], { keepFiles: true });
    user = shell(later, createAgent);
    await user.say("Explain why the nightly export stalls.", "thursday");
    goToDay(later, 30);
    const asked = await user.say("What was wrong with the export?");
    later.check("No fact held the answer, and the model did not have to ask for it.", asked.all.includes(cause));
    const unrelated = await user.say("Name the capital of Peru, in one word.");
    later.check("An unrelated message brought nothing.", !unrelated.all.includes("Recalled"));

    const node = ["--import=tsx", "--conditions=mini-hermes-source", "search.ts", url, "closed cursor"];
    const { stdout } = await promisify(execFile)(process.execPath, node, {
      cwd: fileURLToPath(new URL(".", import.meta.url)),
    });
    later.show("process", stdout.trim());
    later.check("A new process found it too.", stdout.includes(cause));
  },

  live: { prompt: "I lived in Oslo, but I moved to Lima last week. What should I see first?", agent: createAgent },
  next: ["packages/mem0-style-memory/src/reconcile.ts", "packages/mem0-style-memory/README.md"],
} satisfies Demo;
