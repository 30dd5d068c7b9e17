/** TurnContext: what must be ready before the turn? A key, a clean message, and whatever the layers want to add. */
import { ConfigError } from "@mini-hermes/core-loop";
import { unlessAborted } from "../abort.ts";
import type { Emit, TurnResult } from "../events.ts";
import type { MessageStore } from "../message-store/message-store.ts";
import type { Said } from "../messages.ts";
import { notifyLayers } from "../seam/hooks.ts";
import type { Layer, Turn } from "../seam/layer.ts";
import type { Session } from "../seam/session.ts";

interface Parts {
  session: Session;
  layers: Layer[];
  store: MessageStore;
  emit: Emit;
  checkCredentials(): void;
}

export class TurnContext {
  constructor(
    /** Built once for the session. One changed byte would cost the provider's cache of all that follows it. */
    readonly system: string,
    private readonly parts: Parts,
  ) {}

  async begin(typed: string, signal: AbortSignal): Promise<Turn> {
    const { session, store, emit, checkCredentials } = this.parts;
    checkCredentials();
    const input = session.mask(cleanInput(typed));
    const turn: Turn = { session, input, signal, messages: [], text: "" };

    emit({ type: "turn_start", input });
    await this.notify("beforeTurn", turn);

    // In a child agent the message was written by a model. Its origin keeps it from passing for the user's words.
    const task: Partial<Said> = session.depth > 0 ? { origin: "parent", pinned: true } : {};
    store.beginTurn({ role: "user", content: input, ...task });
    return turn;
  }

  async end(turn: Turn, result: TurnResult): Promise<TurnResult> {
    await this.notify("afterTurn", { ...turn, messages: [...this.parts.store.turn], text: result.text });
    this.parts.emit({ type: "turn_end", ...result });
    return result;
  }

  /** An interrupt does not wait for a slow hook, but the hooks are still told of the turn. */
  private async notify(hook: "beforeTurn" | "afterTurn", turn: Turn): Promise<void> {
    if (turn.session.depth > 0) return;
    const told = notifyLayers(this.parts.layers, (layer) => layer[hook]?.(turn), turn.session.notice);
    await unlessAborted(turn.signal, () => told);
  }
}

/** Pasted text brings a BOM, NUL bytes and half characters, and some providers refuse a request over one. */
function cleanInput(typed: string): string {
  const input = typeof typed === "string" ? typed.replaceAll("\0", "").toWellFormed().trim() : "";
  if (!input) throw new ConfigError("The prompt is empty. Say in words what the agent should do.");
  return input;
}
