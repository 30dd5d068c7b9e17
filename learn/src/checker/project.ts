/** A scratch project, in which a check runs the reader's program against the scripted model. */
import { randomInt } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Call, call, type Request, type Step, scriptedModel } from "@mini-hermes/scripted-model";
import { writeFiles } from "../create-folder.ts";
import { messages } from "../messages/language.ts";
import { type Arrival, Run } from "./evidence.ts";
import { MAX_OUTPUT_CHARS, MAX_REQUESTS, type Program, runProgram, type User } from "./run-program.ts";

const { expected, happened } = messages;

/** One part of a stage's check. It throws a CheckFailure if the program is wrong. */
export type Scenario = (project: Project) => Promise<void>;

export interface Script {
  prompt?: string;
  /** A variable whose value is undefined is not set. */
  env?: Record<string, string | undefined>;
  /** Starts the program with no argument, and plays its user. */
  play?(user: User): Promise<void>;
  /** Starts the program with no argument, types these lines, and ends stdin. */
  lines?: string[];
  /** Refuses a reply that comes back without its reasoning, as DeepSeek does. */
  requireReasoning?: boolean;
  /** The model's replies, in order. After them it gives a random answer, which the program must print. */
  replies?: Step[];
  /** Chooses each reply of the conversation, in place of `replies`. */
  decide?(request: Request, answer: string): Step;
  /** The reply to a call outside the conversation. */
  sideReply?(request: Request): Step;
  /** Says which requests belong to the conversation, where the usual rule does not fit. */
  isTurn?(request: Request, answered: boolean): boolean;
  /** The program is killed when this is true. */
  stopWhen?(stdout: string): boolean;
  /** The program is not expected to reach the answer, so the check judges how it ended. */
  mayNotFinish?: boolean;
  /** The program is not expected to call the model at all. */
  mayNotAsk?: boolean;
  /** What was expected, if a refused request has one likely cause in this scenario. */
  ifRefused?: string;
  /** What was expected, if a program that sends no request has one likely cause in this scenario. */
  ifNoRequest?: string;
  /** Claims to test first, because they explain an unfinished run better than "it stopped early" does. */
  checkFirst?(run: Run): void;
}

export class Project {
  private root = realpathSync(mkdtempSync(join(tmpdir(), "mini-hermes-learn-")));
  readonly cwd = join(this.root, "project");
  readonly home = join(this.root, "home");
  leftChildren = false;

  constructor(private program: Program) {
    mkdirSync(this.cwd);
    mkdirSync(this.home);
    process.on("exit", this.remove);
  }

  remove = (): void => {
    process.off("exit", this.remove);
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  };

  write(files: Record<string, string>, folder = this.cwd): void {
    writeFiles(folder, files);
  }

  link(path: string, target: string): void {
    symlinkSync(target, join(this.cwd, path));
  }

  /** Runs the program once, and fails unless it follows the script to the end and prints the answer. */
  async run(script: Script = {}): Promise<Run> {
    const { lines, prompt = lines?.[0] ?? words(3), replies = [], requireReasoning, stopWhen } = script;
    const answer = words(3);
    const arrivals: Arrival[] = [];
    let turns = 0;
    let answered = false;

    function decide(request: Request): Step {
      const isTurn = (script.isTurn ?? belongsToConversation)(request, answered);
      const reply = isTurn
        ? (script.decide?.(request, answer) ?? replies[turns++] ?? answer)
        : (script.sideReply?.(request) ?? defaultSideReply(request));
      arrivals.push({ request, reply, time: performance.now(), isSideCall: !isTurn });
      answered ||= reply === answer;
      return reply;
    }
    const model = await scriptedModel(decide, { requireReasoning });
    const env = {
      OPENAI_BASE_URL: model.baseURL,
      OPENAI_API_KEY: `scripted-key-${word()}`,
      OPENAI_MODEL: `scripted-${word()}`,
      AGENT_HOME: this.home,
      // A program that has learned to ask before a command must still pass the stages that are about something else.
      AGENT_APPROVE: "yes",
      ...script.env,
    };
    const play = lines ? typeAndLeave(lines) : script.play;
    const args = play ? [] : [prompt];
    const options = { args, cwd: this.cwd, env, requestCount: () => model.requests.length, stopWhen, play };
    const outcome = await runProgram(this.program, options).finally(model.close);
    this.leftChildren ||= outcome.leftChildren;

    const start = { prompt, args, lines, env, settings: script.env ?? {}, cwd: this.cwd };
    const run = new Run(start, answer, outcome, arrivals, model.requests.at(-1));
    const [refusal] = model.refusals;
    if (refusal) run.fail(script.ifRefused ?? expected.validHistory, happened.refused(refusal), run.lastRequest);
    this.checkBasics(run, script);
    if (lines) run.role("user").contains(prompt, expected.readsLines);
    script.checkFirst?.(run);
    if (outcome.ending === "too-many-requests") run.fail(expected.ends, happened.tooManyRequests(MAX_REQUESTS));
    if (outcome.ending === "hung") run.fail(expected.ends, happened.hung(this.program.timeoutSeconds));
    if (script.mayNotFinish) return run;

    if (outcome.exitCode !== 0) run.fail(expected.exitsWithZero, happened.exitCode(outcome.exitCode));
    if (!answered) run.fail(expected.goesOn, happened.stoppedEarly(run.turns.length));
    run.stdout.contains(answer, expected.printsAnswer).containsOnce(answer, expected.printsOnce);
    return run;
  }

  /** What can go wrong in any stage, before the conversation is worth judging. */
  private checkBasics(run: Run, script: Script): void {
    const { ending, exitCode } = run.outcome;
    if (ending === "not-started") run.fail(expected.starts, happened.notStarted(this.program.command.join(" ")));
    if (ending === "flooded") run.fail(expected.ends, happened.flooded(MAX_OUTPUT_CHARS));
    if (run.turns.length > 0 || script.mayNotAsk) return;

    const ifNoRequest = script.ifNoRequest ?? (run.start.args.length > 0 ? expected.callsModel : expected.readsLines);
    if (run.sideCalls.length > 0) run.fail(expected.offersTools, happened.toolsOffered([]));
    if (ending === "hung") run.fail(ifNoRequest, happened.hung(this.program.timeoutSeconds));
    run.fail(ifNoRequest, exitCode === 0 ? happened.noRequest : happened.exitCode(exitCode));
  }
}

function typeAndLeave(lines: string[]): (user: User) => Promise<void> {
  return async (user) => {
    user.type(...lines);
    user.leave();
  };
}

/**
 * Later stages add calls that ask for a summary or for facts, and every check must accept those. They offer no tools,
 * or come after the answer. A request without tools still belongs to the conversation if it returns a tool result.
 */
function belongsToConversation({ tools, messages }: Request, answered: boolean): boolean {
  return !answered && (Boolean(tools?.length) || messages.some(({ role }) => role === "tool"));
}

function defaultSideReply(request: Request): string {
  return /json|facts?\b/i.test(JSON.stringify(request)) ? '{"facts": []}' : messages.sideReply;
}

/** A tool call with an id of its own, by which a check finds its result. */
export function toolCall(name: string, args: object | string = {}): Call {
  return { ...call(name, args), id: `call_${word()}` };
}

/** Writes a file with made-up content, and returns a call that reads it. */
export function readNewFile(project: Project, wordCount = 3): { call: Call; path: string; content: string } {
  const [path, content] = [`${word()}.txt`, words(wordCount)];
  project.write({ [path]: content });
  return { call: toolCall("read", { path }), path, content };
}

/** A command, and the file that exists if it has run. */
export function commandThatWrites(): { call: Call; file: string } {
  const file = `${word()}.txt`;
  return { call: toolCall("bash", { command: `echo ran > ${file}` }), file };
}

/** A made-up word, such as `bakomuti`. A program can only know it by doing the work. */
export function word(): string {
  const pick = (letters: string) => letters.charAt(randomInt(letters.length));
  return Array.from({ length: 4 }, () => pick("bdfgklmnprtvz") + pick("aiou")).join("");
}

export function isMadeUp(text: string): boolean {
  return /^([bdfgklmnprtvz][aiou]){4}$/.test(text);
}

export function words(count: number): string {
  return Array.from({ length: count }, word).join(" ");
}
