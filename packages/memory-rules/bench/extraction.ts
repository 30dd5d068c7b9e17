/**
 * Sends each sample message to step 6 with an empty memory, and prints what was stored.
 *
 *   extraction.ts [<base URL of an OpenAI-compatible server> <model> [system prompt]]
 *
 * With no arguments it uses no model.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { memoryRules } from "@mini-hermes/memory-rules";
import { fileStore } from "@mini-hermes/memory-rules/parts";
import { CHINESE, ENGLISH, type Sample } from "./messages.ts";

const [baseURL, model, system] = process.argv.slice(2);
/** A Wednesday. */
const now = (): number => new Date(2026, 0, 7, 12).getTime();

for (const [language, samples] of Object.entries({ English: ENGLISH, Chinese: CHINESE })) {
  let right = 0;
  for (const sample of samples) if (await isRight(sample)) right++;
  console.log(`${language}: ${right} of ${samples.length} as wanted\n`);
}

async function isRight({ message, want, never }: Sample): Promise<boolean> {
  const home = mkdtempSync(join(tmpdir(), "extraction-"));
  const file = join(home, "facts.json");
  console.log(JSON.stringify(message));
  const layer = memoryRules({ file, now, closeWaitMs: 3_600_000 });
  const mounted = await mountLayers([layer], { home, cwd: home, ask: baseURL ? ask : undefined });
  await mounted.beforeTurn(message);
  await mounted.afterTurn("OK.");
  await mounted.close();

  const facts = await fileStore(file).read({ userId: "default" });
  rmSync(home, { recursive: true });
  const stored = facts.map(({ tier, project, text }) => `${tier} ${project ? "project" : "user"}: ${text}`);
  const isAsWanted = want === "nothing" ? stored.length === 0 : stored.some((each) => each.startsWith(want));
  const hasLeaked = never !== undefined && stored.join().includes(never);
  console.log(
    `  ${hasLeaked ? "LEAK" : isAsWanted ? "right" : "WRONG"}, wanted ${want}: ${stored.join(" | ") || "nothing"}`,
  );
  return isAsWanted;
}

async function ask(prompt: string): Promise<string> {
  const messages = [...(system ? [{ role: "system", content: system }] : []), { role: "user", content: prompt }];
  const response = await fetch(`${baseURL}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ model, messages, temperature: 0, max_tokens: 250 }),
  });
  if (!response.ok) {
    console.error(`The server answered ${response.status}. Check the URL and the name of the model.`);
    process.exit(1);
  }
  const { choices } = (await response.json()) as { choices: [{ message: { content: string } }] };
  console.log(`  reply: ${choices[0].message.content.replace(/\s+/g, " ")}`);
  return choices[0].message.content;
}
