/**
 * The queue of messages that wait for a model to extract their facts.
 *
 * Model calls are slow and can fail. So the user's words are first saved in the store's inbox, and are removed only
 * after their facts are stored. After an exit, a crash or a malformed reply, a later run tries again.
 */
import { extractByCues } from "../cues.ts";
import type { Job } from "../store/fact-store.ts";
import { newId, type Outcome, type Proposal } from "../store/lifecycle.ts";
import { type MemoryContext, saveFacts } from "../store/operations.ts";
import { maskSecrets } from "../text/secrets.ts";
import type { Ask } from "./extract.ts";
import { extractByModel } from "./extract.ts";

/** Step 7 passes this in. It says which known facts the new ones replace. `stored` has the ids of new facts already saved. */
export type Reconcile = (memory: MemoryContext, facts: Proposal[], stored: string[], ask: Ask) => Promise<Proposal[]>;

const ATTEMPTS = 3;
const BATCH_CHARACTERS = 8000;
/** How long other processes leave a job alone after one has taken it. */
const LEASE_MS = 120_000;

export async function enqueue(memory: MemoryContext, said: string, session = "", stored: string[] = []): Promise<void> {
  const { userId, project } = memory.scope;
  const job = { id: newId(), project, session, at: memory.now(), said: maskSecrets(said), stored, attempts: 0 };
  await memory.store.inbox(userId, (jobs) => [...jobs, job]);
}

/** Works through the inbox. Throws at the first failure, and leaves the rest for the next call. */
export async function learn(memory: MemoryContext, ask: Ask, reconcile?: Reconcile): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (let batch = await takeBatch(memory); batch.length; batch = await takeBatch(memory)) {
    const isOurs = (job: Job): boolean => batch.some(({ id }) => id === job.id);
    try {
      const facts = await extractBatch(memory, batch, ask, reconcile);
      // During the model call the user may have erased a fact or deleted a session. If so, we read what is left again.
      const left = (await memory.store.inbox(memory.scope.userId)).filter(isOurs);
      if (left.length < batch.length) continue;
      outcomes.push(...(await saveFacts(memory, facts)));
      await memory.store.inbox(memory.scope.userId, (jobs) => jobs.filter((job) => !isOurs(job)));
    } finally {
      const release = (job: Job): Job => (isOurs(job) ? { ...job, takenUntil: undefined } : job);
      await memory.store.inbox(memory.scope.userId, (jobs) => jobs.map(release));
    }
  }
  return outcomes;
}

/** A deleted session must not teach the agent anything later. */
export async function dropQueuedMessages({ store, scope }: MemoryContext, sessionId: string): Promise<void> {
  if ((await store.inbox(scope.userId)).length === 0) return;
  await store.inbox(scope.userId, (jobs) => jobs.filter((job) => job.session !== sessionId));
}

async function extractBatch(memory: MemoryContext, batch: Job[], ask: Ask, reconcile?: Reconcile): Promise<Proposal[]> {
  if (batch.some(({ attempts }) => attempts >= ATTEMPTS)) {
    memory.notice(`The model failed ${ATTEMPTS} times to extract facts from a message, so cue words were used.`);
    return batch.flatMap(({ said, at }) => extractByCues(said, at));
  }
  const said = batch.map((job) => job.said).join("\n");
  const facts = said.trim() ? await extractByModel(said, batch[0]?.at ?? memory.now(), ask) : [];
  const stored = batch.flatMap((job) => job.stored);
  return reconcile ? reconcile(memory, facts, stored, ask) : facts;
}

/** Takes the project's oldest jobs. They share a model call only if they are from one day, because "Friday" depends on the day. */
async function takeBatch({ store, scope }: MemoryContext): Promise<Job[]> {
  const isFree = ({ project, takenUntil = 0 }: Job): boolean => project === scope.project && takenUntil < Date.now();
  const day = ({ at }: Job): string => new Date(at).toDateString();
  const batch: Job[] = [];
  if (!(await store.inbox(scope.userId)).some(isFree)) return batch;

  await store.inbox(scope.userId, (jobs) => {
    let size = 0;
    for (const job of jobs.filter(isFree)) {
      size += job.said.length;
      const [first] = batch;
      const givenUp = first && first.attempts >= ATTEMPTS && job.attempts < ATTEMPTS;
      if (first && (size > BATCH_CHARACTERS || day(job) !== day(first) || givenUp)) break;
      batch.push(job);
    }
    const taken = (job: Job): Job => ({ ...job, attempts: job.attempts + 1, takenUntil: Date.now() + LEASE_MS });
    return jobs.map((job) => (batch.includes(job) ? taken(job) : job));
  });
  return batch;
}
