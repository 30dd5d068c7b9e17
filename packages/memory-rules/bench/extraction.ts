/**
 * Sends each sample message to step 6 with an empty memory, and prints what was stored.
 *
 *   extraction.ts [<http:// base URL of a local OpenAI-compatible server> <model>]
 *
 * With no arguments it uses no model.
 */
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { mountLayers } from "@mini-hermes/five-module/layer";
import { memoryRules } from "@mini-hermes/memory-rules";
import { fileStore } from "@mini-hermes/memory-rules/parts";
import { CHINESE, ENGLISH, type Sample } from "./messages.ts";

const [baseURL, model] = process.argv.slice(2);
/** A Wednesday. */
const now = (): number => new Date(2026, 0, 7, 12).getTime();

const right = { English: 0, Chinese: 0 };
for (const [index, sample] of ENGLISH.entries()) {
  if (await isRight(sample)) right.English++;
  if (await isRight(CHINESE[index] as Sample)) right.Chinese++;
}
console.log(`As wanted, of ${ENGLISH.length} in each language:`, right);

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

/** `fetch` gives up after five minutes, and a model on a busy CPU can take longer. */
async function ask(prompt: string): Promise<string> {
  try {
    const sent = request(`${baseURL}/chat/completions`, {
      method: "POST",
      headers: { "content-type": "application/json" },
    });
    sent.end(JSON.stringify({ model, messages: [{ role: "user", content: prompt }], temperature: 0, max_tokens: 250 }));
    const [response] = await once(sent, "response");
    const { choices } = (await json(response)) as { choices: [{ message: { content: string } }] };
    console.log(`  reply: ${choices[0].message.content.replace(/\s+/g, " ")}`);
    return choices[0].message.content;
  } catch (error) {
    // The layer would take this for a message with no facts.
    console.error(`The server gave no reply (${(error as Error).message}). Check the URL and the name of the model.`);
    process.exit(1);
  }
}
