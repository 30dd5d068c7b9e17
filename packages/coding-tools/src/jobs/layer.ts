/**
 * Background jobs: a command runs on while the conversation continues, and its result arrives as a note.
 *
 * `job_start` declares its command and runs it as `bash` does, so the same guards, questions and sandbox
 * apply. Looking at a job is a separate tool, because that is safe at any time.
 */
import { type Layer, type Session, type ToolContext, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { sessionKey } from "../session-key.ts";
import { headline, type Job, report, startJob, waitFor } from "./job.ts";

export interface JobsOptions {
  /** How many jobs a session may run at once. Default: 8. */
  maxRunning?: number;
}

const ACTIONS = ["list", "status", "tail", "wait", "stop"] as const;
const request = z.object({
  action: z.enum(ACTIONS),
  id: z.number().optional(),
  timeout: z.number().positive().max(3600).optional().describe("Seconds to wait; default 60"),
});
const FINISHED_KEPT = 50;

export function jobs({ maxRunning = 8 }: JobsOptions = {}): Layer {
  const boards = new Map<string, { owner: Session; jobs: Job[] }>();

  // The owner is the user's session: a child agent may be gone by the time that its job ends.
  function boardOf(session: Session): { owner: Session; jobs: Job[] } {
    const board = boards.get(sessionKey(session)) ?? { owner: session, jobs: [] };
    boards.set(sessionKey(session), board);
    return board;
  }

  // #region start
  function start(command: string, context: ToolContext): string {
    const board = boardOf(context.session);
    const running = board.jobs.filter((job) => !job.result);
    if (running.length >= maxRunning) throw new Error(`${running.length} jobs are running. Wait for one, or stop one.`);

    // The count is stored, so that an id in a resumed history never names another job.
    const id = (context.session.state.get<number>("jobs.count") ?? 0) + 1;
    context.session.state.set("jobs.count", id);
    const job = startJob(id, command, context, () => {
      board.owner.note({ origin: "jobs", text: board.owner.mask(report(job)) });
      board.owner.notice(board.owner.mask(headline(job)));
    });
    board.jobs = [...board.jobs.filter((each) => each.result).slice(-FINISHED_KEPT), ...running, job];
    return `Started job ${id}. Its result will arrive by itself; there is no need to poll.`;
  }
  // #endregion start

  return {
    name: "jobs",
    tools: [
      tool({
        name: "job_start",
        description: "Run a long shell command (server, build) in the background.",
        parameters: z.object({ command: z.string().min(1) }),
        command: ({ command }) => command,
        run: ({ command }, context) => start(command, context),
      }),
      tool({
        name: "job",
        description: "Inspect, wait for or stop background jobs.",
        parameters: request,
        effects: () => [],
        run: (args, { session, signal }) => act(args, boardOf(session).jobs, signal, session.depth === 0),
      }),
    ],
    commands: [
      {
        name: "jobs",
        usage: "[status|tail|wait|stop <id>]",
        description: "List background jobs, or act on one",
        async run(args, { session, signal }) {
          const [action = "list", id] = args.split(/\s+/).filter(Boolean);
          const parsed = request.safeParse({ action, id: id && Number(id) });
          if (!parsed.success) throw new Error("Use /jobs, or /jobs status|tail|wait|stop <id>.");
          return session.mask(await act(parsed.data, boardOf(session).jobs, signal, false));
        },
      },
    ],
    open: (session) => void boardOf(session),
    status(session) {
      const running = boardOf(session).jobs.filter((job) => !job.result);
      return session.mask([`Jobs: ${running.length || "none"} running`, ...running.map(headline)].join("\n"));
    },
    async close(session) {
      const all = boardOf(session).jobs;
      boards.delete(sessionKey(session));
      for (const job of all) job.watchers++;
      await Promise.all(all.map((job) => job.stop()));
    },
  };
}

/** When the main model itself sees a job end, a note would tell it the same again. */
async function act(
  { action, id, timeout = 60 }: z.output<typeof request>,
  all: Job[],
  signal: AbortSignal,
  replacesNote: boolean,
): Promise<string> {
  const list = all.map(headline).join("\n") || "No jobs.";
  if (action === "list") return list;
  const job = id === undefined && all.length === 1 ? all[0] : all.find((each) => each.id === id);
  if (!job) throw new Error(`Give the id of a listed job. Jobs end when the program does.\n${list}`);
  if (action === "status") return headline(job);

  if (replacesNote) job.watchers++;
  if (action === "stop") await job.stop();
  if (action === "wait") await waitFor(job, timeout * 1000, signal);
  if (replacesNote) job.watchers--;
  return report(job);
}
