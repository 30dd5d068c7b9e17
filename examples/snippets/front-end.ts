import { createAgent } from "@mini-hermes/five-module";
import { planMode } from "@mini-hermes/plan-mode";

const agent = createAgent({
  layers: [planMode()],
  onEvent: (event) => event.type === "tool_start" && console.log(`> ${event.name}`),
});

/** A whole front end: a line is one of the layers' commands, or else a message. */
async function respond(line: string, signal: AbortSignal): Promise<void> {
  const { commands, session } = await agent.inspect();
  const [first = "", ...words] = line.split(" ");
  const command = commands.find(({ name }) => `/${name}` === first);

  const outcome = command ? await command.run(words.join(" "), { session, signal }) : { prompt: line };
  const { text, prompt } = typeof outcome === "string" ? { text: outcome, prompt: undefined } : outcome;
  if (text) console.log(text);
  if (prompt) console.log((await agent.run(prompt, { signal })).text);
}

await respond("/plan Move the shop to port 9000.", new AbortController().signal);
await agent.close();
