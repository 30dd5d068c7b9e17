/**
 * Runs only if TEST_OLLAMA names the `ollama` program and TEST_GGUF a Granite model file.
 * It starts an Ollama of its own on a free loopback port, with a small context window.
 */
import { execFile, spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createAgent } from "@mini-hermes/five-module";
import { expect, it, onTestFinished, vi } from "vitest";
import { folder, listen } from "./harness.ts";

const { TEST_OLLAMA, TEST_GGUF } = process.env;
const WINDOW = 2048;
const TEMPLATE = `{{ range .Messages }}<|start_of_role|>{{ .Role }}<|end_of_role|>{{ .Content }}<|end_of_text|>
{{ end }}<|start_of_role|>assistant<|end_of_role|>`;

async function startOllama() {
  const { server, address } = await listen();
  await new Promise((resolve) => server.close(resolve));
  const home = folder();
  const settings = { OLLAMA_HOST: address, OLLAMA_NO_CLOUD: "1", OLLAMA_CONTEXT_LENGTH: String(WINDOW) };
  const env = { PATH: process.env.PATH, HOME: home, ...settings };
  const ollama = spawn(TEST_OLLAMA, ["serve"], { env, stdio: "ignore" });
  const ended = new Promise((resolve) => ollama.on("close", resolve));
  onTestFinished(() => ollama.kill() && ended, 30_000);
  await vi.waitFor(() => fetch(address), { timeout: 60_000, interval: 250 });

  const modelFile = join(home, "Modelfile");
  writeFileSync(modelFile, `FROM ${TEST_GGUF}\nTEMPLATE """${TEMPLATE}"""\nPARAMETER num_thread 1\n`);
  await promisify(execFile)(TEST_OLLAMA, ["create", "granite", "-f", modelFile], { env });
  return `${address}/v1`;
}

it.runIf(TEST_OLLAMA && TEST_GGUF)(
  "a real Ollama's window is learned, and a cut prompt gives no answer",
  async () => {
    const baseURL = await startOllama();
    function agentWith(model) {
      const notices = [];
      const onEvent = (event) => event.type === "notice" && notices.push(event.text);
      const options = {
        model: { baseURL, name: "granite", maxTokens: 16, ...model },
        tools: [],
        cwd: folder(),
        onEvent,
      };
      const agent = createAgent(options);
      onTestFinished(() => agent.close());
      return { agent, notices };
    }
    const advice = [expect.stringMatching(`${WINDOW} tokens.*OLLAMA_CONTEXT_LENGTH`)];

    for (const api of ["chat", "responses", "messages"]) {
      const { agent, notices } = agentWith({ provider: "ollama", api });
      expect((await agent.run("Say hello.")).text).not.toBe("");
      expect([agent.model().contextWindow, notices[0]]).toEqual([WINDOW, ...advice]);
      expect(await agent.listModels()).toEqual(["granite:latest"]);
    }

    // Here the agent is given only an address, so it has to recognise Ollama by itself.
    const { agent, notices } = agentWith({});
    const tooLong = "The quick brown fox jumps over the lazy dog. ".repeat(300);
    await expect(agent.run(tooLong)).rejects.toMatchObject({ kind: "context" });
    expect(notices).toEqual(advice);
  },
  600_000,
);
