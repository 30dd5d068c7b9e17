// #before tool-call: /** One model call: send the user's message, and print the reply. */
// #before loop: /** One tool call: the model asks for a file, and we send it the content. */
/** An agent is a loop: ask the model, run the tools that it calls, and ask again until it answers. */
// #until loop
// import { readFileSync } from "node:fs";
// #end
import OpenAI from "openai";
import { BUILT_IN_TOOLS, declare } from "./tools.ts";

// The client reads OPENAI_BASE_URL and OPENAI_API_KEY from the environment.
const client = new OpenAI();
const model = process.env.OPENAI_MODEL ?? "";
// #from tool-call
// #until loop
// const readTool: OpenAI.ChatCompletionTool = {
//   type: "function",
//   function: {
//     name: "read",
//     description: "Read a text file.",
//     parameters: { type: "object", properties: { path: { type: "string" } }, required: ["path"] },
//   },
// };
// #end
// #before loop: const tools = [readTool];
const tools = BUILT_IN_TOOLS.map(declare);
// #end

const prompt = process.argv.at(-1) ?? "";
const messages: OpenAI.ChatCompletionMessageParam[] = [{ role: "user", content: prompt }];

// #before tool-call: const reply = await callModel();
let reply = await callModel();
// #from tool-call
// #until loop
// const call = reply.tool_calls?.[0];
// if (call?.type === "function") {
//   const { path } = JSON.parse(call.function.arguments);
//   messages.push({ role: "tool", tool_call_id: call.id, content: readFileSync(path, "utf8") });
//   reply = await callModel();
// }
// #end
// #end
// #from loop
while (reply.tool_calls?.length) {
  for (const call of reply.tool_calls) {
    messages.push({ role: "tool", tool_call_id: call.id, content: await runTool(call) });
  }
  reply = await callModel();
}
// #end
console.log(reply.content);

/** The model remembers nothing between calls, so each call sends the whole conversation. */
async function callModel(): Promise<OpenAI.ChatCompletionMessage> {
  // #before tool-call: const response = await client.chat.completions.create({ model, messages });
  const response = await client.chat.completions.create({ model, messages, tools });
  const reply = response.choices[0]?.message;
  if (!reply) throw new Error("The provider sent no reply.");
  messages.push(reply);
  return reply;
}

// #from loop
async function runTool(call: OpenAI.ChatCompletionMessageToolCall): Promise<string> {
  if (call.type !== "function") return "Error: only function tools are available.";
  const { name, arguments: json } = call.function;
  const tool = BUILT_IN_TOOLS.find((tool) => tool.name === name);
  if (!tool) return `Error: there is no tool named ${name}.`;

  console.error(`> ${name} ${json}`);
  // #until tools
  // return tool.run(JSON.parse(json));
  // #end
  // #from tools
  try {
    return await tool.run(JSON.parse(json));
  } catch (error) {
    // The model reads the error as the tool's result, and can try something else.
    return String(error);
  }
  // #end
}
// #end
