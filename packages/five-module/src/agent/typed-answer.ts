/**
 * The `output` option. The model gets one more tool, `final_answer`, and its arguments are the turn's value.
 *
 * So a bad value is handled like any bad arguments: the model reads what is wrong, and tries again. We never force
 * the call with `tool_choice`, because several providers refuse that while the model is thinking.
 */
import { ConfigError } from "@mini-hermes/core-loop";
import { z } from "zod";
import { AgentError } from "../base/errors.ts";
import { storableArguments } from "../base/json.ts";
import type { Modules } from "../conversation-loop.ts";
import type { SessionLog } from "../history/session-log.ts";
import { maskStrings } from "../tools/results.ts";
import type { Emit } from "../types/events.ts";
import { type Tool, tool } from "../types/tool.ts";

export const FINAL_ANSWER = "final_answer";
const MAX_REMINDERS = 2;
const REMINDER = `Only an answer given through ${FINAL_ANSWER} is read. Call it now, with your answer as its arguments.`;

export function checkOutputSchema(schema: z.ZodType): void {
  if (schema?._zod && z.toJSONSchema(schema, { io: "input" }).type === "object") return;
  throw new ConfigError("`output` must be a z.object() of zod 4. To get a list, use z.object({ items: z.array(…) }).");
}

export class TypedAnswer {
  readonly tool: Tool;
  private accepted: { value: unknown } | undefined;
  private reminders = 0;

  constructor(
    schema: z.ZodType,
    log: SessionLog,
    private readonly onEvent: Emit,
  ) {
    this.tool = tool({
      name: FINAL_ANSWER,
      description: "Give your answer and end the turn. Always answer with this tool, in a reply with no other call.",
      parameters: schema,
      effects: () => [],
      run: (value, { session }) => {
        const reply = log.messages.findLast((message) => message.role === "assistant");
        // Another call in the same reply may fail or be refused, and the model wrote this value without knowing that.
        if (reply?.tool_calls?.length !== 1) {
          throw new Error(`This answer was not used. Read the other results first, then call ${FINAL_ANSWER} alone.`);
        }
        this.accepted = { value: maskStrings(value, session.mask) };
        return "Answer received.";
      },
    });
  }

  // #region end-turn
  /** Changes how a controller sees a reply: an accepted value is the answer, and prose is not. */
  endsTurnsOf(controller: Modules["controller"]): Partial<Modules["controller"]> {
    return {
      begin: (signal) => {
        this.accepted = undefined;
        this.reminders = 0;
        controller.begin(signal);
      },
      endStep: (reply, results) => {
        if (this.accepted) {
          const text = storableArguments(reply.message?.tool_calls?.[0]?.function.arguments ?? "");
          return controller.endStep({ ...reply, text, calls: [], end: "complete" }, results);
        }
        const prose = controller.endStep(reply, results);
        if (prose !== undefined) this.remind(controller, prose);
        return undefined;
      },
      sendBackToWork: (objections) => {
        if (objections.length) this.accepted = undefined;
        controller.sendBackToWork(objections);
      },
      result: () => ({ ...controller.result(), ...(this.accepted && { output: this.accepted.value }) }),
    };
  }
  // #endregion end-turn

  private remind(controller: Modules["controller"], prose: string): void {
    if (++this.reminders > MAX_REMINDERS) {
      throw new AgentError(
        "output",
        `The model did not call ${FINAL_ANSWER}, so the turn has no output.`,
        `It still answered in prose after ${MAX_REMINDERS} reminders: ${JSON.stringify(prose.slice(0, 200))}`,
        "Use a model that is better at calling tools, or give `output` a field for what this one is trying to say.",
      );
    }
    this.onEvent({ type: "discard" });
    controller.sendBackToWork([{ origin: "loop", text: REMINDER }]);
  }
}
