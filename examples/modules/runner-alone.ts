/** ToolRunner by itself. Every call gets one result, whatever is wrong with it. */
import { ToolRunner } from "@mini-hermes/five-module/modules";

const runner = new ToolRunner();
const calls = [
  { id: "call_1", name: "Calculate", json: '{"expression": "6 * 7",}' }, // Both mistakes can be repaired.
  { id: "call_2", name: "calculate", json: '{"expression": "6 *' },
  { id: "call_3", name: "multiply", json: "{}" },
];

for await (const message of runner.run(calls)) console.log(JSON.stringify(message));
