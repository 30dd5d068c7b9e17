// mini-hermes as built by `pnpm build`, with the copy of zod that it uses itself.
import { z } from "../../../core-loop/node_modules/zod/index.js";
import { createAgent, tool } from "../../../five-module/dist/index.js";
import { main, zodSchema } from "../lib/driver.mjs";

await main(({ baseUrl, model, tools, maxSteps }) => {
  const agent = createAgent({
    model: { baseURL: baseUrl, apiKey: "mock", name: model },
    maxSteps,
    tools: tools.map(({ name, description, params, run }) =>
      tool({ name, description, parameters: zodSchema(z, params), run: (args, { signal }) => run(args, signal) }),
    ),
  });
  return (prompt, signal) => agent.run(prompt, { signal });
});
