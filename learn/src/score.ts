/** `pnpm learn score`: the ten coding tasks, attempted by the reader's own agent on the reader's own model. */
import type { RunTurn, TurnTrace } from "../../packages/bench/src/tasks/attempt.ts";
import { type Ended, runProcess } from "../../packages/bench/src/tasks/run-process.ts";
import { scoreAgent } from "../../packages/bench/src/tasks/score.ts";
import { loadTasks } from "../../packages/bench/src/tasks/task.ts";
import { inheritedEnv, type Program } from "./checker/run-program.ts";
import { messages } from "./messages/language.ts";
import { print } from "./report.ts";
import { UsageError } from "./usage-error.ts";

const MODEL_VARIABLES = ["OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_MODEL"];
/** A real provider may be behind a proxy. No other variable is passed on, since a command could show it to the model. */
const NETWORK_VARIABLES = /^((https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE)$/i;
const MAX_CALLS = 20;

export interface ScoreOptions {
  tasks: string[];
  out: string;
  turnTimeoutSeconds: number;
}

/** Returns the exit code, which does not depend on the score. */
export async function scoreProgram(program: Program, options: ScoreOptions): Promise<number> {
  const missing = MODEL_VARIABLES.filter((name) => !process.env[name]);
  if (missing.length > 0) throw new UsageError(messages.score.noModel(missing));
  const model = process.env.OPENAI_MODEL ?? "";

  try {
    // A mistyped name is reported before we announce that the run starts.
    await loadTasks(options.tasks);
    print(messages.score.starting(model));
    const healthy = await scoreAgent({
      ...options,
      scripted: false,
      program: { model },
      maxSteps: MAX_CALLS,
      withAgent: (_task, use) => use(readersAgent(program)),
    });
    return healthy ? 0 : 1;
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

function readersAgent({ command: [file = "", ...args] }: Program): RunTurn {
  const passedOn = Object.entries(process.env).filter(
    ([name]) => MODEL_VARIABLES.includes(name) || NETWORK_VARIABLES.test(name),
  );
  return async ({ prompt, cwd, home, session, timeoutMs }) => {
    const settings = {
      AGENT_HOME: home,
      AGENT_SESSION: session,
      AGENT_MAX_CALLS: `${MAX_CALLS}`,
      AGENT_APPROVE: "yes",
    };
    const env = { ...inheritedEnv(), ...Object.fromEntries(passedOn), ...settings };
    const ended = await runProcess([file, ...args, prompt], { cwd, env, timeoutMs });
    const [stdout, stderr] = [withoutKey(ended.stdout), withoutKey(ended.stderr)];
    return { prompt, ending: endingOf(ended), stdout, stderr, events: [] };
  };
}

function endingOf({ timedOut, code }: Ended): TurnTrace["ending"] {
  if (timedOut) return "timeout";
  return code === 0 ? "done" : "error";
}

/** The reader's program may print its key while debugging, and a report gets shared. A short key is a placeholder. */
function withoutKey(output: string): string {
  const key = process.env.OPENAI_API_KEY ?? "";
  return key.length < 8 ? output : output.replaceAll(key, "[OPENAI_API_KEY]");
}
