/** A background agent is a child that nobody waits for. Its result finds its own way into the session. */
import type { Session } from "@mini-hermes/five-module/layer";
import { headline, type Outcome, runChild } from "./child.ts";
import type { Limits } from "./limits.ts";

export interface BackgroundAgent {
  /** Counts from 1 in each session. */
  number: number;
  task: string;
  /** Undefined while it runs. */
  outcome?: Outcome;
  finished: Promise<void>;
  stop(): Promise<void>;
}

export interface BackgroundAgents {
  of(sessionId: string): BackgroundAgent[];
  start(task: string, session: Session): BackgroundAgent;
  /** Stops and drops the agents of one session, or of all. */
  forget(sessionId?: string): Promise<void>;
}

export function backgroundAgents(limits: Limits): BackgroundAgents {
  // Not in `session.state`, which is stored: a running agent does not survive the program.
  const bySession = new Map<string, BackgroundAgent[]>();
  const of = (sessionId: string): BackgroundAgent[] => bySession.get(sessionId) ?? [];

  return {
    of,
    start(task, session) {
      const earlier = of(session.id);
      if (earlier.filter(({ outcome }) => !outcome).length >= limits.maxParallel) {
        throw new Error(
          `No more than ${limits.maxParallel} background agents can run at once. ` +
            "Use /background wait or /background stop <number> first.",
        );
      }
      const agent = launch(earlier.length + 1, task, session, limits);
      bySession.set(session.id, [...earlier, agent]);
      return agent;
    },
    async forget(sessionId) {
      const ids = sessionId === undefined ? [...bySession.keys()] : [sessionId];
      const agents = ids.flatMap(of);
      for (const id of ids) bySession.delete(id);
      await Promise.all(agents.map((agent) => agent.stop()));
    },
  };
}

// #region launch
function launch(number: number, task: string, session: Session, limits: Limits): BackgroundAgent {
  // A signal of its own: Ctrl-C ends the turn that the user is watching, not this.
  const controller = new AbortController();
  const agent: BackgroundAgent = {
    number,
    task,
    finished: runChild(task, session, limits, controller.signal).then((outcome) => {
      agent.outcome = outcome;
      if (outcome.state === "stopped") return;
      const title = `Background agent ${number} ${outcome.state}: ${headline(task)}`;
      session.note({ origin: "background", text: `${title}\n${outcome.text}` });
      session.notice(`${title} (/background status ${number} shows the result)`);
    }),
    stop() {
      controller.abort();
      return agent.finished;
    },
  };
  return agent;
}
// #endregion launch
