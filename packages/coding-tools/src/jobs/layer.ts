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
  type Turn,
  tool,
} from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { backgroundCommands } from "../background.ts";
import { headline, type Job, report, startJob, waitFor } from "./job.ts";

export interface JobsOptions {
  /** How many jobs a session may run at once. Default: 8. */
  maxRunning?: number;
  /** For a program that ends with the turn: a model that answers while a job runs is sent back once. Default: false. */
  waitBeforeAnswer?: boolean;
}

/** A session's jobs. The owner is the user's session, because a child agent may be gone when its job ends. */
interface JobList {
  owner: Session;
  jobs: Job[];
}

const JobRequest = z.object({
  action: z.enum(["list", "status", "tail", "wait", "stop"]),
  id: z.number().optional(),
  timeout: z.number().min(0).max(3600).optional(),
});

const FINISHED_KEPT = 50;
const thisTurn = perSession(() => ({ wasReminded: false }));

export function jobs({ maxRunning = 8, waitBeforeAnswer = false }: JobsOptions = {}): Layer {
  const allLists = new Set<JobList>();
  const listOf = perSession((owner): JobList => ({ owner, jobs: [] }));

  /** One layer object may serve many users and projects. */
  function listsInProject({ home, root, userId }: Session): JobList[] {
    return [...allLists].filter(({ owner }) => owner.home === home && owner.root === root && owner.userId === userId);
  }
  /** The user sees all of these, even the jobs of a session that was reset or forked. */
  const jobsInProject = (session: Session): Job[] => listsInProject(session).flatMap((list) => list.jobs);
  /** The model sees only these. A session that was left and opened again has more than one list. */
  const listsOfSession = (session: Session, id = session.id): JobList[] =>
    listsInProject(session).filter(({ owner }) => owner.id === id);
  const jobsOfSession = (session: Session): Job[] => listsOfSession(session).flatMap((list) => list.jobs);

  // #region start
  function start(command: string, context: ToolContext): string {
    const { session } = context;
    const running = jobsOfSession(session).filter((job) => !job.result);
    if (running.length >= maxRunning) throw new Error(`${running.length} jobs are running. Wait for one, or stop one.`);

    // The last id is stored, so that an id in a resumed history never names another job.
    const lastId = session.state.get<number>("jobs.lastId") ?? 0;
    const id = Math.max(lastId, ...jobsInProject(session).map((job) => job.id)) + 1;
    session.state.set("jobs.lastId", id);

    const list = listOf(session);
    const job = startJob(id, command, context, () => {
      // `wake` lets an idle front end start a turn, so the model can act on the result at once.
      list.owner.note({ origin: "jobs", text: report(job), wake: true });
      list.owner.notice(headline(job));
    });
    const finished = list.jobs.filter((each) => each.result).slice(-FINISHED_KEPT);
    list.jobs = [...finished, ...list.jobs.filter((each) => !each.result), job];
    allLists.add(list);

    backgroundCommands(session).add(job.done);
    void job.done.then(() => backgroundCommands(session).delete(job.done));
    if (waitBeforeAnswer) return `Started job ${id}. It is killed when you answer, so first wait for it or stop it.`;
    return `Started job ${id}. Its result will arrive by itself; there is no need to poll.`;
  }
  // #endregion start

  /** Only once in a turn, because the model may have decided that the job does not matter. */
  function remindOnce({ session }: Turn): string | undefined {
    const running = jobsOfSession(session).filter((job) => !job.result);
    if (!waitBeforeAnswer || session.depth > 0 || running.length === 0 || thisTurn(session).wasReminded)
      return undefined;
    thisTurn(session).wasReminded = true;
    const advice =
      "The program ends when you answer, and kills them. Use the job tool to wait for each one or to stop it.";
    return [`These jobs are still running. ${advice}`, ...running.map(headline)].join("\n");
  }

  async function stopAll(lists: JobList[], session: Session): Promise<void> {
    const all = lists.flatMap((list) => list.jobs.splice(0));
    for (const job of all.filter(({ result }) => !result)) {
      session.notice(headline({ ...job, result: "was killed before it had finished" }));
    }
    for (const list of lists) allLists.delete(list);
    for (const job of all) job.watchers++;
    await Promise.all(all.map((job) => job.stop()));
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
      for (const list of [listOf(session), ...listsOfSession(session)]) list.owner = session;
    },
    beforeTurn({ session }) {
      thisTurn(session).wasReminded = false;
    },
    beforeAnswer: remindOnce,
    status(session) {
      const running = jobsInProject(session).filter((job) => !job.result);
      return [`Jobs: ${running.length || "none"} running`, ...running.map(headline)].join("\n");
    },
    sessionDeleted: (id, session) => stopAll(listsOfSession(session, id), session),
    close: (session) => stopAll(listsOfSession(session), session),
  };
}

/** With `replacesNote`, the main model is the caller. If it sees the job end, a note would only repeat the result. */
async function act(
  { action, id, timeout = 60 }: z.output<typeof JobRequest>,
  all: Job[],
  { signal, markFailed, replacesNote }: { signal: AbortSignal; markFailed?(): void; replacesNote?: boolean },
): Promise<string> {
  const list = all.map(headline).join("\n") || "No jobs.";
  if (action === "list") return list;
  const job = id === undefined && all.length === 1 ? all[0] : all.find((each) => each.id === id);
  if (!job) throw new ConfigError(`Give the id of a listed job. Jobs end when the program does.\n${list}`);

  if (replacesNote) job.watchers++;
  if (action === "stop") await job.stop();
  if (action === "wait") await waitFor(job, timeout * 1000, signal);
  if (replacesNote) job.watchers--;
  if (job.hasFailed) markFailed?.();
  return action === "status" ? headline(job) : report(job);
}
