/** What a run left behind: its requests, its output and its files. A check is a list of claims about these. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Call, Request, Step } from "@mini-hermes/scripted-model";
import { messages } from "../messages/language.ts";
import type { Outcome } from "./run-program.ts";

const { evidence: names, happened } = messages;

export type SentMessage = Request["messages"][number];

/** One request, with the time when it arrived. */
export interface Arrival {
  request: Request;
  reply: Step;
  time: number;
  /** True for a call outside the conversation, such as one that asks for a summary. */
  isSideCall: boolean;
}

/** How the program was started. */
export interface Start {
  /** The user's first message. */
  prompt: string;
  args: string[];
  /** What the user typed, if all of it was typed at the start. */
  lines?: string[];
  env: Record<string, string | undefined>;
  /** The part of `env` that is special to this run. */
  settings: Record<string, string | undefined>;
  cwd: string;
}

export class CheckFailure extends Error {
  constructor(
    readonly expected: string,
    readonly happened: string,
    readonly run: Run,
    /** The request that shows the problem best. */
    readonly request: Request | undefined,
  ) {
    super(`${expected} ${happened}`);
  }
}

export class Run {
  /** The requests of the conversation. */
  readonly turns: Request[];
  readonly sideCalls: Request[];
  readonly prompt: string;

  constructor(
    readonly start: Start,
    /** The model's last reply, if the program got that far. */
    readonly answer: string,
    readonly outcome: Outcome,
    readonly arrivals: Arrival[],
    /** The last request that arrived, even if the scripted model refused it. */
    readonly lastRequest: Request | undefined,
  ) {
    this.prompt = start.prompt;
    this.turns = arrivals.filter(({ isSideCall }) => !isSideCall).map(({ request }) => request);
    this.sideCalls = arrivals.filter(({ isSideCall }) => isSideCall).map(({ request }) => request);
  }

  fail(expected: string, whatHappened: string, request = this.turns.at(-1) ?? this.lastRequest): never {
    throw new CheckFailure(expected, whatHappened, this, request);
  }

  /** Any text, under a name that a failure can use. */
  text(name: string, text: string | undefined, request?: Request): Text {
    return new Text(name, text, (expected, whatHappened) => this.fail(expected, whatHappened, request));
  }

  get stdout(): Text {
    return this.text("stdout", this.outcome.stdout);
  }

  /** stdout and stderr together. */
  get output(): Text {
    return this.text(names.output, this.outcome.stdout + this.outcome.stderr);
  }

  file(path: string): Text {
    const file = resolve(this.start.cwd, path);
    const isFile = existsSync(file) && statSync(file).isFile();
    return this.text(names.file(path), isFile ? readFileSync(file, "utf8") : undefined);
  }

  /** Everything that the model reads in one request of the conversation. The first is 0, and the last is -1. */
  request(index: number): Text {
    const request = this.turns.at(index);
    return this.text(names.request(this.numberOf(request)), request && allText(request), request);
  }

  /** The messages with one role in a request of the conversation. */
  role(role: "system" | "user" | "assistant", index = 0): Text {
    const request = this.turns.at(index);
    const found = request?.messages.filter((message) => roleOf(message) === role) ?? [];
    const text = found.length > 0 ? found.map(textOf).join("\n") : undefined;
    return this.text(names[role](this.numberOf(request)), text, request);
  }

  /** What the model was told about one of its tool calls. */
  result(call: Call): Text {
    const answers = (message: SentMessage) => message.role === "tool" && message.tool_call_id === call.id;
    const request = this.turns.find(({ messages }) => messages.some(answers));
    const result = request?.messages.find(answers);
    return this.text(names.result(call.function.name, call.function.arguments), result && textOf(result), request);
  }

  /** Claims that the first request offers a tool with a description and these parameters. */
  offers(name: string, ...parameters: string[]): void {
    const [request] = this.turns;
    const offered = request?.tools?.map((tool) => tool.function) ?? [];
    const tool = offered.find((each) => each.name === name);
    const expected = messages.expected.toolOffered(name, parameters);
    if (!tool) this.fail(expected, happened.toolsOffered(offered.map((each) => each.name)), request);

    const { properties } = (tool.parameters ?? {}) as { properties?: Record<string, unknown> };
    const missing = parameters.find((parameter) => properties?.[parameter] === undefined);
    if (missing) this.fail(expected, happened.noParameter(missing), request);

    const description = this.text(names.description(name), tool.description, request);
    description.satisfies((text) => saysSomething(text) && text.trim() !== name, messages.expected.described(name));
  }

  /** Failures count requests from 1, in the order of their arrival. */
  numberOf(request: Request | undefined): number {
    return this.arrivals.findIndex((arrival) => arrival.request === request) + 1 || this.arrivals.length + 1;
  }
}

/** A piece of evidence. Each claim takes the sentence that tells the reader what was expected. */
export class Text {
  constructor(
    private name: string,
    /** Undefined if there is no such message or file. */
    readonly value: string | undefined,
    private fail: (expected: string, whatHappened: string) => never,
  ) {}

  contains(part: string, expected: string): this {
    const text = this.existing(expected);
    if (text.includes(part) || withoutJsonEscapes(text).includes(part)) return this;
    return this.fail(expected, happened.lacks(this.name, part, text));
  }

  containsOnce(part: string, expected: string): this {
    const count = this.existing(expected).split(part).length - 1;
    return count === 1 ? this : this.fail(expected, happened.count(this.name, part, count));
  }

  lacks(part: string, expected: string): this {
    return this.value?.includes(part) ? this.fail(expected, happened.contains(this.name, part)) : this;
  }

  startsWith(start: string, expected: string): this {
    return this.satisfies((text) => text.trimStart().startsWith(start), expected);
  }

  equals(wanted: string, expected: string): this {
    const text = this.existing(expected);
    return text === wanted ? this : this.fail(expected, happened.differs(this.name, text, wanted));
  }

  isNotEmpty(expected: string): this {
    return this.satisfies((text) => text.trim() !== "", expected);
  }

  /** Claims that the text has words for the model, apart from the parts that are given. */
  saysSomething(expected: string, ...apartFrom: string[]): this {
    const rest = (text: string) => apartFrom.reduce((left, part) => left.replaceAll(part, " "), text);
    return this.satisfies((text) => saysSomething(rest(text)), expected);
  }

  satisfies(test: (text: string) => boolean, expected: string): this {
    const text = this.existing(expected);
    return test(text) ? this : this.fail(expected, happened.is(this.name, text));
  }

  isMissing(expected: string): void {
    if (this.value !== undefined) this.fail(expected, happened.exists(this.name));
  }

  private existing(expected: string): string {
    return this.value ?? this.fail(expected, happened.missing(this.name));
  }
}

/**
 * The wording is the reader's, in any language, and no check can tell whether it is good. So this only refuses text
 * that is empty or a placeholder, such as "x", "ok" or "TODO": it asks for five different letters. One character of
 * Chinese, Japanese or Korean says as much as several letters.
 */
export function saysSomething(text: string): boolean {
  const letters = [...new Set(text.toLowerCase().match(/\p{L}/gu))];
  const dense = letters.filter((letter) => /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(letter));
  return letters.length >= 5 || dense.length >= 2;
}

/** A tool may return its result as JSON, where a newline is written as `\n` and 你 may be written as `\u4f60`. */
function withoutJsonEscapes(text: string): string {
  return text.replace(/\\(u[\da-fA-F]{4}|["\\/bfnrt])/g, (sequence) => JSON.parse(`"${sequence}"`));
}

/** The text of every message and tool in a request. */
export function allText({ messages, tools = [] }: Request): string {
  const descriptions = tools.map((tool) => tool.function.description ?? "");
  return [...messages.map(textOf), ...descriptions].join("\n");
}

/** Some SDKs send text as a list of parts. */
export function textOf({ content }: SentMessage): string {
  return Array.isArray(content) ? content.map((part) => part?.text ?? "").join("") : String(content ?? "");
}

/** Newer OpenAI models call the system message `developer`. */
export function roleOf({ role }: SentMessage): string {
  return role === "developer" ? "system" : role;
}

export function allowsTools(request: Request): boolean {
  return Boolean(request.tools?.length) && request.tool_choice !== "none";
}

/** Returns undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
