/**
 * Background jobs: a command keeps running while the conversation continues, and its result arrives as a note.
 *
 * `job_start` declares its command and runs it as `bash` does, so the same guards, approvals and sandbox apply.
 * Looking at a job is a separate tool, because that is safe at any time.
 */
import {
  ConfigError,
  type Layer,
  perSession,
  type Session,
  type ToolContext,
  tool,
} from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { Job } from "./job.ts";

export interface JobsOptions {
  /** How many jobs a session may run at once. Default: 8. */
  maxRunning?: number;
  /** For a program that ends with the turn: a model that answers while a job runs is sent back once. Default: false. */
  waitBeforeAnswer?: boolean;
}

const JobRequest = z.object({
  action: z.enum(["list", "status", "tail", "wait", "stop"]),
  id: z.number().optional(),
  timeout: z.number().min(0).max(3600).optional(),
});

const FINISHED_KEPT = 50;
const REMINDER =
  "These jobs are still running. The program ends when you answer, and kills them. " +
  "Use the job tool to wait for each one or to stop it.";

export function jobs({ maxRunning = 8, waitBeforeAnswer = false }: JobsOptions = {}): Layer {
  // One layer object may serve many users and projects.
  const all = new Set<Job>();
  const stateOf = perSession((owner) => ({ owner, wasReminded: false }));

  /** The user sees all of these, even the jobs of a session that was reset or forked. */
  function jobsInProject({ home, root, userId }: Session): Job[] {
    return [...all].filter(({ owner }) => owner.home === home && owner.root === root && owner.userId === userId);
  }

  /** The model sees only these. */
  function jobsOfSession(session: Session, id = session.id): Job[] {
    return jobsInProject(session).filter(({ owner }) => owner.id === id);
  }

  function start(command: string, context: ToolContext): string {
    const { session } = context;
    const running = jobsOfSession(session).filter(isRunning);
    if (running.length >= maxRunning) throw new Error(`${running.length} jobs are running. Wait for one, or stop one.`);

    // The last id is stored, so that an id in a resumed history never names another job.
    const lastId = session.state.get<number>("jobs.lastId") ?? 0;
    const id = Math.max(lastId, ...jobsInProject(session).map((job) => job.id)) + 1;
    session.state.set("jobs.lastId", id);

    const finished = jobsOfSession(session).filter((job) => !isRunning(job));
    for (const job of finished.slice(0, -FINISHED_KEPT)) all.delete(job);
    all.add(new Job(id, command, stateOf(session).owner, context));
    if (waitBeforeAnswer) return `Started job ${id}. It is killed when you answer, so first wait for it or stop it.`;
    return `Started job ${id}. Its result will arrive by itself; there is no need to poll.`;
  }

  async function stopAll(stopped: Job[], session: Session): Promise<void> {
    for (const job of stopped) {
      if (isRunning(job)) session.notice(job.headline("was killed before it had finished"));
      job.watchers++;
      all.delete(job);
    }
    await Promise.all(stopped.map((job) => job.stop()));
  }

  return {
    name: "jobs",
    tools: [
      tool({
        name: "job_start",
        description: "Run a long shell command (server, build) in the background.",
        parameters: z.object({ command: z.string().min(1) }),
        command: ({ command }) => command,
        usesWrapCommand: true,
        run: ({ command }, context) => start(command, context),
      }),
      tool({
        name: "job",
        description: "Inspect, stop or wait for jobs. timeout is in seconds (default 60).",
        parameters: JobRequest,
        effects: () => [],
        run: (args, { session, signal, markFailed }) =>
          act(args, jobsOfSession(session), { signal, markFailed, replacesNote: session.depth === 0 }),
      }),
    ],
    commands: [
      {
        name: "jobs",
        usage: "[status|tail|wait|stop <id>]",
        description: "List background jobs, or act on one",
        async run(args, { session, signal }) {
          const [action = "list", id] = args.toLowerCase().split(/\s+/).filter(Boolean);
          const parsed = JobRequest.safeParse({ action, id: id && Number(id) });
          if (!parsed.success) throw new ConfigError("Use /jobs, or /jobs status|tail|wait|stop <id>.");
          return act(parsed.data, jobsInProject(session), { signal });
        },
      },
    ],
    open(session) {
      // Notes must go to the session object that is open now, also for jobs from before it was last left.
      for (const each of [stateOf(session), ...jobsOfSession(session)]) each.owner = session;
    },
    beforeTurn({ session }) {
      stateOf(session).wasReminded = false;
    },
    beforeAnswer({ session }) {
      const running = jobsOfSession(session).filter(isRunning);
      // Only once in a turn, because the model may have decided that the job does not matter.
      if (!waitBeforeAnswer || session.depth > 0 || running.length === 0 || stateOf(session).wasReminded) return;
      stateOf(session).wasReminded = true;
      return [REMINDER, ...headlines(running)].join("\n");
    },
    status(session) {
      const running = jobsInProject(session).filter(isRunning);
      return [`Jobs: ${running.length || "none"} running`, ...headlines(running)].join("\n");
    },
    sessionDeleted: (id, session) => stopAll(jobsOfSession(session, id), session),
    close: (session) => stopAll(jobsOfSession(session), session),
  };
}

/** With `replacesNote`, the main model is the caller. If it sees the job end, a note would only repeat the result. */
async function act(
  { action, id, timeout = 60 }: z.output<typeof JobRequest>,
  all: Job[],
  { signal, markFailed, replacesNote }: { signal: AbortSignal; markFailed?(): void; replacesNote?: boolean },
): Promise<string> {
  const list = headlines(all).join("\n") || "No jobs.";
  if (action === "list") return list;
  const job = id === undefined && all.length === 1 ? all[0] : all.find((each) => each.id === id);
  if (!job) throw new ConfigError(`Give the id of a listed job. Jobs end when the program does.\n${list}`);

  if (replacesNote) job.watchers++;
  if (action === "stop") await job.stop();
  if (action === "wait") await job.wait(timeout * 1000, signal);
  if (replacesNote) job.watchers--;
  if (job.hasFailed) markFailed?.();
  return action === "status" ? job.headline() : job.report();
}

function isRunning(job: Job): boolean {
  return job.result === undefined;
}

function headlines(list: Job[]): string[] {
  return list.map((job) => job.headline());
}
