/** Chapter 0 says that its JSON came from a real model. Each block there names its place in the recording. */
import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";

const locate = (path) => new URL(path, import.meta.url);
const recording = JSON.parse(readFileSync(locate("recorded-calls.json"), "utf8"));
const pages = ["../../docs/book/00-model-calls.md", "../../docs/zh/book/00-model-calls.md"];

function recorded(place) {
  if (place !== "deltas") return place.split(".").reduce((value, key) => value[key], recording);
  const chunks = recording.stream.events.slice(0, -1).map((event) => JSON.parse(event.slice("data: ".length)));
  return chunks.map(({ choices }) => JSON.stringify(choices[0].delta)).join("\n");
}

describe.each(pages.filter((path, index) => index === 0 || existsSync(locate(path))))("%s", (path) => {
  const page = readFileSync(locate(path), "utf8").replaceAll("\r\n", "\n");

  it("shows only JSON and stream chunks that are in the recording", () => {
    const blocks = [...page.matchAll(/(?:<!-- recorded: (\S+) -->\s+)?^```(json|text)\n(.*?)\n```$/gms)];
    expect(blocks.length).toBeGreaterThan(0);
    for (const [, place, language, text] of blocks) {
      expect(place, `This block needs a "recorded" comment:\n${text}`).toBeDefined();
      expect(language === "json" ? JSON.parse(text) : text, place).toEqual(recorded(place));
    }
  });

  it("gives the recorded token counts in its table of the prompt cache", () => {
    const table = page.split("<!-- recorded: cache -->")[1];
    const shown = [...table.matchAll(/\| (\d+) \| (\d+) \| (\d+) \|$/gm)].map((row) => row.slice(1).map(Number));
    const counts = ["toolCall", "toolResult", "changedStart"].map((name) => {
      const { prompt_tokens: prompt, prompt_tokens_details: details } = recording.calls[name].response.usage;
      return [prompt, details.cached_tokens, prompt - details.cached_tokens];
    });
    expect(shown).toEqual(counts);
  });
});
