// The naive tool loop both floors use. It hands tool failures back to the model and does
// nothing else about faults. `stream(body, signal)` yields parsed chat-completion chunks.
import { jsonSchema } from "./driver.mjs";

export function createLoop({ model, tools, maxSteps }, stream) {
  const messages = [];
  const specs = tools.map(({ name, description, params }) => ({
    type: "function",
    function: { name, description, parameters: jsonSchema(params) },
  }));

  async function execute({ name, arguments: args }, signal) {
    try {
      return await tools.find((tool) => tool.name === name).run(JSON.parse(args), signal);
    } catch (error) {
      return `Error: ${error.message}`;
    }
  }

  return async function send(prompt, signal) {
    messages.push({ role: "user", content: prompt });
    for (let step = 0; step < maxSteps; step++) {
      signal?.throwIfAborted();
      let text = "";
      const calls = [];
      for await (const chunk of await stream({ model, messages, tools: specs, stream: true }, signal)) {
        const delta = chunk.choices[0]?.delta;
        text += delta?.content ?? "";
        for (const { index, id, function: fn } of delta?.tool_calls ?? []) {
          calls[index] ??= { id, type: "function", function: { name: fn.name, arguments: "" } };
          calls[index].function.arguments += fn.arguments ?? "";
        }
      }
      messages.push({ role: "assistant", content: text, tool_calls: calls.length ? calls : undefined });
      if (!calls.length) return { text };
      for (const call of calls)
        messages.push({ role: "tool", tool_call_id: call.id, content: await execute(call.function, signal) });
    }
    throw new Error("Step limit reached");
  };
}
