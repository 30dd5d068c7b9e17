/** A model asked for JSON may wrap it in a fence, in prose or in its thoughts. One that cannot be read is an error. */
import type { z } from "zod";

/** One model call: a prompt in, text out. */
export type Ask = (prompt: string) => Promise<string>;

export function readReply<T>(reply: string, shape: z.ZodType<T>): T {
  const answer = reply.split("</think>").at(-1) ?? "";
  try {
    return shape.parse(JSON.parse(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1)));
  } catch {
    throw new Error("the model's reply was not the JSON that was asked for");
  }
}
