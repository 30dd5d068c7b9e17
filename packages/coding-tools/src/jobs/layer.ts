/**
 * Background jobs: a command runs on while the conversation continues, and its result arrives as a note.
 *
 * `job_start` declares its command and runs it as `bash` does, so the same guards, questions and sandbox
 * apply. Looking at a job is a separate tool, because that is safe at any time.
 */
import { type Layer, type Session, type ToolContext, tool } from "@mini-hermes/five-module/layer";
import { z } from "zod";
import { sessionKey } from "../session-key.ts";
import { act, request } from "./actions.ts";
import { headline, type Job, report, startJob } from "./job.ts";

export interface JobsOptions {
  /** How many jobs a session may run at once. Default: 8. */
  maxRunning?: number;
}

/** A session's jobs. The owner is the user's session, since a child agent may be gone when its job ends. */
interface Board {
  owner: Session;
  jobs: Job[];
}

const FINISHED_KEPT = 50;

export function jobs({ maxRunning = 8 }: JobsOptions = {}): Layer {
  const boards = new Map<string, Board>();

  function boardOf(session: Session): Board {
    const board = boards.get(sessionKey(session)) ?? { owner: session, jobs: [] };
    boards.set(sessionKey(session), board);
    return board;
  }

  /** A model sees its own session's jobs. The person also sees those of a session that was reset or forked. */
  function inProject(session: Session): Job[] {
    const isMine = ({ owner }: Board): boolean => sessionKey(owner, session.id) === sessionKey(session);
    return [...boards.values()].filter(isMine).flatMap((board) => board.jobs);
  }

  function start(command: string, context: ToolContext): string {
    const { session } = context;
    const board = boardOf(session);
    const running = board.jobs.filter((job) => !job.result);
    if (running.length >= maxRunning) throw new Error(`${running.length} jobs are running. Wait for one, or stop one.`);

    // The last id is stored, so that an id in a resumed history never names another job.
    const id = Math.max(session.state.get<number>("jobs.lastId") ?? 0, ...inProject(session).map(({ id }) => id)) + 1;
    session.state.set("jobs.lastId", id);
    const job = startJob(id, command, context, () => {
      board.owner.note({ origin: "jobs", text: report(job) });
      board.owner.notice(headline(job));
    });
    board.jobs = [...board.jobs.filter((each) => each.result).slice(-FINISHED_KEPT), ...running, job];
    return `Started job ${id}. Its result will arrive by itself; there is no need to poll.`;
  }

  async function stopAll(key: string): Promise<void> {
    const all = boards.get(key)?.jobs ?? [];
    boards.delete(key);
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
        run: ({ command }, context) => start(command, context),
      }),
      tool({
        name: "job",
        description: "Inspect, stop or wait for jobs. timeout is in seconds (default 60).",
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
          const [action = "list", id] = args.toLowerCase().split(/\s+/).filter(Boolean);
          const parsed = request.safeParse({ action, id: id && Number(id) });
          if (!parsed.success) throw new Error("Use /jobs, or /jobs status|tail|wait|stop <id>.");
          return act(parsed.data, inProject(session), signal, false);
        },
      },
    ],
    open(session) {
      boardOf(session).owner = session;
    },
    status(session) {
      const running = inProject(session).filter((job) => !job.result);
      return [`Jobs: ${running.length || "none"} running`, ...running.map(headline)].join("\n");
    },
    sessionDeleted: (id, asker) => stopAll(sessionKey(asker, id)),
    close: (session) => stopAll(sessionKey(session)),
  };
}
