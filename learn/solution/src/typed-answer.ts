// #from typed-answer
/**
 * A program that calls the agent needs a value, not a paragraph. So the model gets one more tool, whose arguments are
 * the answer. ToolRunner checks them like any other arguments, and the model corrects a wrong answer by itself.
 */
import { z } from "zod";
import { type AgentOptions, createAgent } from "./agent.ts";
import { readJsonFile } from "./json.ts";
import { printable } from "./printable.ts";
import { defineTool } from "./tools.ts";

const REMINDER = "Give your answer by calling final_answer. A program will read it, and cannot read ordinary text.";

export async function askForValue(prompt: string, schemaFile: string, options: AgentOptions, signal: AbortSignal) {
  const jsonSchema = readJsonFile(schemaFile, z.looseObject({ type: z.literal("object") }));
  let value: unknown;

  const finalAnswer = defineTool({
    name: "final_answer",
    description: "Give your answer. Call this once, when the work is done. It is the only way to answer.",
    jsonSchema,
    parameters: z.fromJSONSchema(jsonSchema),
    effects: () => [],
    run(args, { endTurn }) {
      value = args;
      endTurn();
      return "The answer was delivered.";
    },
  });

  // The model's text goes to stderr, so that stdout holds the value and nothing else.
  const onText = (text: string) => process.stderr.write(printable(text));
  const agent = createAgent({ ...options, onText, tools: [...(options.tools ?? []), finalAnswer] });

  // We do not force the call with `tool_choice`, because several providers refuse that. We remind the model once.
  await agent.run(prompt, signal);
  if (value === undefined) await agent.run(REMINDER, signal);
  if (value === undefined) throw new Error("The model did not call final_answer, so there is no value.");
  console.log(JSON.stringify(value));
}
