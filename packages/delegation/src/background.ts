/** A background agent is a child that nobody waits for. When it ends, its result is added to the session as a note. */
import { ConfigError, oneLine, type Session } from "@mini-hermes/five-module/layer";
import { type Outcome, runChild, shortTitle } from "./child.ts";
import type { Limits } from "./limits.ts";

export interface BackgroundAgent {
  /** Counts from 1 for each user and project. */
  number: number;
  task: string;
  /** The session that started it, and gets its result. */
  session: Session;
  /** Undefined while it runs. */
  outcome?: Outcome;
  finished: Promise<void>;
  stop(): Promise<void>;
}

export interface BackgroundAgents {
  /** All of this user's in this project, so that they can still be reached after a reset or a fork. */
  of(session: Session): BackgroundAgent[];
  start(task: string, session: Session): BackgroundAgent;
  stopAndRemove(matches: (agent: BackgroundAgent) => boolean): Promise<void>;
}

const NOTICE_CHARACTERS = 200;

export function backgroundAgents(limits: Limits): BackgroundAgents {
  // Not in `session.state`, which is stored: a running agent does not survive the program.
  let all: BackgroundAgent[] = [];
  const of = ({ userId, home, root }: Session): BackgroundAgent[] =>
    all.filter(({ session }) => session.userId === userId && session.home === home && session.root === root);

  return {
    of,
    start(task, session) {
      const earlier = of(session);
      if (earlier.filter(({ outcome }) => !outcome).length >= limits.maxParallel) {
        throw new ConfigError(
          `Background agents are at their limit of ${limits.maxParallel}. Use /background wait or /background stop first.`,
        );
      }
      const agent = launch((earlier.at(-1)?.number ?? 0) + 1, task, session, limits);
      all.push(agent);
      return agent;
    },
    async stopAndRemove(matches) {
      const dropped = all.filter(matches);
      all = all.filter((agent) => !dropped.includes(agent));
      await Promise.all(dropped.map((agent) => agent.stop()));
    },
  };
}

function launch(number: number, task: string, session: Session, limits: Limits): BackgroundAgent {
  // It has its own signal, so Ctrl-C ends the turn that the user is watching and leaves this agent running.
  const controller = new AbortController();
  const agent: BackgroundAgent = {
    number,
    task,
    session,
    finished: runChild(task, session, limits, controller.signal).then((outcome) => {
      agent.outcome = outcome;
      if (outcome.state === "stopped") return;
      const title = `Background agent ${number} ${outcome.state}: ${shortTitle(task)}`;
      session.note({ origin: "background", text: `${title}\n${outcome.text}` });
      session.notice(`${title}\n${oneLine(outcome.text, NOTICE_CHARACTERS)}`);
    }),
    stop() {
      controller.abort();
      return agent.finished;
    },
  };
  return agent;
}
