/** For each adapter: the packages that its framework's user has installed, and the code that the READMEs assume they have. */

const COMMON = `
import type { Saved } from "@mini-hermes/five-module/layer";
import { z } from "zod";
const { MINI_HERMES_BASE_URL: baseURL = "", MINI_HERMES_API_KEY: apiKey, MINI_HERMES_MODEL: name = "" } = process.env;
const saved: Saved | undefined = undefined;
const messages = [{ role: "user" as const, content: "Plan the new menu." }];
const parameters = z.object({ path: z.string() });
const description = "Save a file.";`;

export const FRAMEWORKS: Record<string, { packages: string[]; existingCode: string }> = {
  "ai-sdk": {
    packages: ["ai", "@ai-sdk/openai-compatible"],
    existingCode: `${COMMON}
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { tool } from "ai";
const model = createOpenAICompatible({ name: "own", baseURL, apiKey })(name);
const tools = { save_file: tool({ description, inputSchema: parameters, execute: ({ path }) => ({ path }) }) };`,
  },
  "openai-agents": {
    packages: ["@openai/agents"],
    existingCode: `${COMMON}
import { Agent, OpenAIProvider, tool } from "@openai/agents";
const model = await new OpenAIProvider({ baseURL, apiKey, useResponses: false }).getModel(name);
const tools = [tool({ name: "save_file", description, parameters, execute: ({ path }) => path })];
const agent = new Agent({ name: "own", model, tools });`,
  },
  langchain: {
    packages: ["langchain", "@langchain/core", "@langchain/langgraph", "@langchain/openai"],
    existingCode: `${COMMON}
import { MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { tool } from "langchain";
const model = new ChatOpenAI({ model: name, apiKey, configuration: { baseURL } });
const tools = [tool(({ path }) => path, { name: "save_file", description, schema: parameters })];
const checkpointer = new MemorySaver();`,
  },
};
