/** A real model, through each wire format. `TEST_MODEL_URL=$(.ci/model.sh start)` provides the server. */
import { randomInt } from "node:crypto";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { builtinTools, createAgent } from "@mini-hermes/five-module";
import { describe, expect, it, onTestFinished } from "vitest";

const baseURL = process.env.TEST_MODEL_URL;

// A model this small sometimes invents a path. A broken format fails every attempt, because the value cannot be guessed.
describe.skipIf(!baseURL)("a real model", { retry: 2, timeout: 300_000 }, () => {
  it.each(["chat", "responses", "messages"])(
    "reads a random value from a file and reports it, over %s",
    async (api) => {
      const cwd = mkdtempSync(join(tmpdir(), "door-"));
      const code = String(randomInt(100_000, 1_000_000));
      writeFileSync(join(cwd, "door.txt"), `The door code is ${code}.\n`);

      const model = { baseURL, api, name: "granite-4.0-350m", maxTokens: 200 };
      const agent = createAgent({ model, cwd, maxSteps: 3, tools: builtinTools.filter(({ name }) => name === "read") });
      onTestFinished(() => agent.close());
      const { text, usage } = await agent.run("Read the file door.txt. What is the door code?");

      expect(text).toContain(code);
      expect(usage.input).toBeGreaterThan(200);
    },
  );
});
