// Floor: a hand-written loop on the openai SDK.
import OpenAI from "openai";
import { main } from "../lib/driver.mjs";
import { createLoop } from "../lib/loop.mjs";

await main((options) => {
  const client = new OpenAI({ baseURL: options.baseUrl, apiKey: "mock" });
  return createLoop(options, (body, signal) => client.chat.completions.create(body, { signal }));
});
