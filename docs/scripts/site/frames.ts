/** A recorded scene as the stepper shows it: each event, the line of the loop that ran, and the request that went out. */
import type { AgentEvent, PromptBlock } from "../../../packages/five-module/src/types/events.ts";
import type { Message } from "../../../packages/five-module/src/types/messages.ts";

export interface RecordedScene {
  title: string;
  events: AgentEvent[];
  /** The bodies that the scripted model received. */
  requests: Body[];
  claims: { kind: "problem" | "check"; text: string }[];
}

export interface Body {
  messages: {
    role: string;
    content: string | null;
    tool_calls?: { function: { name: string; arguments: string } }[];
  }[];
  tools?: { function: { name: string } }[];
}

export interface Frame {
  /** Pieces of streamed text that follow each other share a frame. */
  events: AgentEvent[];
  /** Above 0, a child agent's. */
  depth: number;
  /** The part of the loop that is running, if any. */
  at?: Place;
  /** An index into the scene's requests: the latest that this agent sent. */
  request?: number;
}

export type Place = "begin" | "goOn" | "send" | "ask" | "keep" | "run" | "end";

export interface Request {
  body: Body;
  /** The system prompt, by who wrote each part. */
  blocks: PromptBlock[];
  toolOrigins: Record<string, string>;
  /** For each message but the system prompt: who wrote it, if it is a note or a denial. */
  origins: (string | null)[];
  /** How many of those the last request held too. */
  kept: number;
}

export function replay({ events, requests: bodies }: RecordedScene): { frames: Frame[]; requests: Request[] } {
  const all = events.map((event) => unwrap(event));
  const opened = all.flatMap(({ event }) => (event.type === "open" ? event : []));
  const said = all.flatMap(({ event }) => (event.type === "request" ? event.messages : []));
  const denials = new Map<string, string>();
  const unsent = new Set(bodies);
  const agents = new Map<string, Frame>();
  const frames: Frame[] = [];
  const requests: Request[] = [];

  for (const { event, agent, depth } of all) {
    // These two are for tracing. The `request` and `usage` events already show each model call.
    if (event.type === "model_start" || event.type === "model_end") continue;
    const last = agents.get(agent);
    const streamed = event.type === "text" || event.type === "reasoning";
    if (streamed && last && last === frames.at(-1) && last.events[0]?.type === event.type) {
      last.events.push(event);
      continue;
    }
    const frame: Frame = { events: [event], depth, at: placeOf(event, last?.at), request: last?.request };
    if (event.type === "tool_end" && event.deniedBy) denials.set(event.text, event.deniedBy);
    if (event.type === "open") frame.request = undefined;
    if (event.type === "request") {
      const body = [...unsent].find((each) => carries(each, event.kept, event.messages));
      if (body) unsent.delete(body);
      frame.request = body && requests.push(annotate(body, event.kept, { opened, said, denials })) - 1;
    }
    frames.push(frame);
    if (event.type !== "notice" && !(event.type === "usage" && event.background)) agents.set(agent, frame);
  }
  return { frames, requests };
}

function unwrap(event: AgentEvent, agent = "", depth = 0): { event: AgentEvent; agent: string; depth: number } {
  return event.type === "child" ? unwrap(event.event, event.id, depth + 1) : { event, agent, depth };
}

function placeOf(event: AgentEvent, before: Place | undefined): Place | undefined {
  const inTurn = before !== undefined && before !== "end";
  switch (event.type) {
    case "turn_start":
      return "begin";
    case "note":
      return before === "begin" ? before : inTurn ? "send" : undefined;
    case "notice":
      return event.text.startsWith("Stopping: ") ? "goOn" : undefined;
    case "compress":
      return inTurn ? "send" : undefined;
    case "usage":
      return event.background ? undefined : "ask";
    case "request":
    case "reasoning":
    case "text":
    case "retry":
      return "ask";
    case "reply":
    case "discard":
      return "keep";
    case "tool_start":
    case "tool_progress":
    case "tool_end":
      return inTurn ? "run" : undefined;
    case "turn_end":
      return "end";
    default:
      return undefined;
  }
}

const historyOf = (body: Body): Body["messages"] => body.messages.filter(({ role }) => role !== "system");

/** Retries, summaries and children reach the same server, so a request is known by its content, not by its turn. */
function carries(body: Body, kept: number, messages: Message[]): boolean {
  const added = historyOf(body).slice(kept);
  const same = ({ role, content }: Message, at: number): boolean =>
    added[at]?.role === role && (added[at].content ?? "") === (content ?? "");
  return historyOf(body).length === kept + messages.length && messages.every(same);
}

/** What the scene's events say about who wrote each part of a request. */
interface Authors {
  opened: Extract<AgentEvent, { type: "open" }>[];
  said: Message[];
  /** The name of the layer behind each denial, by the denial's text. */
  denials: Map<string, string>;
}

function annotate(body: Body, kept: number, { opened, said, denials }: Authors): Request {
  const system = body.messages.find(({ role }) => role === "system")?.content;
  const sources = opened.filter(({ prompt }) => prompt.map(({ text }) => text).join("\n\n") === system);
  const originOf = (content: string | null): string | null =>
    said.flatMap((each) => (each.role === "user" && each.content === content ? (each.origin ?? []) : []))[0] ?? null;
  return {
    body,
    blocks: sources[0]?.prompt ?? (system ? [{ origin: "system prompt", text: system }] : []),
    toolOrigins: Object.fromEntries(sources.flatMap(({ tools }) => tools.map(({ name, origin }) => [name, origin]))),
    origins: historyOf(body).map(({ content }) => denials.get(content ?? "") ?? originOf(content)),
    kept,
  };
}
