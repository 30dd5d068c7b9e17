/** Parallel calls and child agents finish in any order. This prints their events in the order of the calls. */
import type { AgentEvent } from "@mini-hermes/five-module";

type Listener = (event: AgentEvent) => void;
type ChildEvent = Extract<AgentEvent, { type: "child" }>;

interface OpenCall {
  id: string;
  args: string;
  /** Held back until every earlier call has ended. */
  events: AgentEvent[];
  children: Map<string, ChildEvent[]>;
  ended: boolean;
}

export function inCallOrder(emit: Listener): Listener {
  const calls: OpenCall[] = [];
  return (event) => {
    if (event.type === "tool_start") {
      calls.push({
        id: event.id,
        args: JSON.stringify(event.args) ?? "",
        events: [],
        children: new Map(),
        ended: false,
      });
    }
    const running = calls.filter(({ ended }) => !ended);
    const call = running.find(({ id }) => "id" in event && id === event.id) ?? running.at(-1);
    if (!call) return emit(event);

    if (event.type === "child") call.children.set(event.id, [...(call.children.get(event.id) ?? []), event]);
    else if (event.type === "tool_end" && event.id === call.id) end(call, event);
    else call.events.push(event);

    while (calls[0]) {
      for (const held of calls[0].events.splice(0)) emit(held);
      if (!calls[0].ended) break;
      calls.shift();
    }
  };
}

function end(call: OpenCall, result: AgentEvent): void {
  const position = (events: ChildEvent[]): number => {
    const task = events.map(({ event }) => event).find((event) => event.type === "turn_start")?.input ?? "";
    return call.args.indexOf(JSON.stringify(task));
  };
  for (const events of [...call.children.values()].sort((a, b) => position(a) - position(b))) {
    let id = "";
    const replay = inCallOrder((event) => call.events.push({ type: "child", id, event }));
    for (const child of events) {
      id = child.id;
      replay(child.event);
    }
  }
  call.events.push(result);
  call.ended = true;
}
