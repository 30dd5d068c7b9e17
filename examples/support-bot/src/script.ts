/** The scripted model, which answers when no real model is set up. */
import { ConfigError, createAgent, type ModelOptions } from "@mini-hermes/five-module";
import { call, type Script, scriptedModel } from "@mini-hermes/scripted-model";

export async function scriptedModelIfNoKey(): Promise<ModelOptions | undefined> {
  try {
    console.log(`The model is ${createAgent().model().name}.`);
    return undefined;
  } catch (error) {
    // A model that is set up wrongly must stop the server. Otherwise customers would get scripted replies.
    const hasNoKey = error instanceof ConfigError && error.missing === "key";
    if (!hasNoKey || process.env.MINI_HERMES_BASE_URL || process.env.MINI_HERMES_MODEL) throw error;
    console.log(`The replies are scripted. ${error.message}\n`);
    return scriptedModel(script);
  }
}

/** It only matches words, and understands nothing. */
export const script: Script = ({ messages }) => {
  const last = messages.at(-1);
  const text = String(last?.content);
  if (last?.role === "tool") return text.startsWith("DENIED") ? "All right, I have refunded nothing." : text;

  const orderId = Number(/\d+/.exec(text)?.[0]);
  if (orderId) return call(/refund/i.test(text) ? "refund" : "look_up_order", { orderId });
  if (/about me/i.test(text)) {
    // The memory layer puts each fact into the system prompt, after its id.
    const facts = String(messages[0]?.content).match(/(?<=\[\w{12}\] ).+/g);
    return facts ? `You told me: ${facts.join(" ")}` : "I know nothing about you yet.";
  }
  return 'Try "Where is order 7?", "Refund order 8", or "My name is Ada" and then "What do you know about me?" in a new conversation.';
};
