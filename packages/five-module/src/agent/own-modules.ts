/** The `modules` option: your own module in place of any of the five, in an agent that keeps its sessions and layers. */
import type { Modules } from "../conversation-loop.ts";
import type { Models } from "../llm/models.ts";
import type { LLMClient } from "../llm-client.ts";
import type { LoopController } from "../loop-controller.ts";
import type { MessageStore } from "../message-store.ts";
import type { ToolRunner } from "../tool-runner.ts";
import type { TurnContext } from "../turn-context.ts";
import type { Session } from "../types/session.ts";

export interface BuiltInModules extends Modules {
  context: TurnContext;
  controller: LoopController;
  llm: LLMClient;
  runner: ToolRunner;
  store: MessageStore;
}

/**
 * Each function runs for every session and child agent, and is given the module that it replaces.
 * It returns a whole module, or only the members that should differ. The rest come from the built-in one.
 */
export type OwnModules = {
  [Name in keyof Modules]?: (builtIn: BuiltInModules[Name], session: Session) => Partial<BuiltInModules[Name]>;
};

/** With the caller's own `llm`, there may be no model to ask. The store then uses its default. */
export function contextWindowOf(models: Models, own: OwnModules): number | undefined {
  try {
    return models.active().contextWindow;
  } catch (error) {
    if (own.llm) return undefined;
    throw error;
  }
}

/** Members are looked up on each use, because some of them change, such as `isLastCall`. */
export function override<T extends object>(base: T, changes: NoInfer<Partial<T>> | undefined): T {
  if (!changes) return base;
  return new Proxy(base, {
    get(_, name) {
      const owner = name in changes ? changes : base;
      const member = Reflect.get(owner, name);
      return typeof member === "function" ? member.bind(owner) : member;
    },
  });
}
