/**
 * Learning takes model calls, which are slow and can fail. So the user's words are first put in the store's inbox,
 * and leave it only once they have been read: an exit, a crash or a malformed reply just means "later".
 */
import { extractByCues } from "../cues.ts";
import type { Job } from "../store/fact-store.ts";
import { newId, type Outcome, type Proposal } from "../store/lifecycle.ts";
import { type MemoryContext, saveFacts } from "../store/operations.ts";
import { maskSecrets } from "../text/secrets.ts";
import type { Ask } from "./extract.ts";
import { extractByModel } from "./extract.ts";

/** Step 7's addition: says which known facts the new ones replace. `stored` are ids of new facts already kept. */
export type Reconcile = (memory: MemoryContext, facts: Proposal[], stored: string[], ask: Ask) => Promise<Proposal[]>;

const ATTEMPTS = 3;
const BATCH_CHARACTERS = 8000;
const LEASE_MS = 120_000;

export async function enqueue(memory: MemoryContext, said: string, session = "", stored: string[] = []): Promise<void> {
  const { userId, project } = memory.scope;
  const job = { id: newId(), project, session, at: memory.now(), said: maskSecrets(said), stored, attempts: 0 };
  await memory.store.inbox(userId, (jobs) => [...jobs, job]);
}

/** Works through the inbox. Throws at the first failure, and leaves the rest for the next call. */
export async function learn(memory: MemoryContext, ask: Ask, reconcile?: Reconcile): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (let batch = await take(memory); batch.length; batch = await take(memory)) {
    const isOurs = (job: Job): boolean => batch.some(({ id }) => id === job.id);
    try {
      const facts = await read(memory, batch, ask, reconcile);
      // Meanwhile the user may have had a fact forgotten or a session deleted. What is left is then read again.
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

async function read(memory: MemoryContext, batch: Job[], ask: Ask, reconcile?: Reconcile): Promise<Proposal[]> {
  if (batch.some(({ attempts }) => attempts >= ATTEMPTS)) {
    memory.notice(`The model failed ${ATTEMPTS} times to extract facts from a message, so cue words were used.`);
    return batch.flatMap(({ said, at }) => extractByCues(said, at));
  }
  const said = batch.map((job) => job.said).join("\n");
  const facts = said.trim() ? await extractByModel(said, batch[0]?.at ?? memory.now(), ask) : [];
  const stored = batch.flatMap((job) => job.stored);
  return reconcile ? reconcile(memory, facts, stored, ask) : facts;
}

/** Takes the project's oldest jobs. They share one call if they are of one day, since "Friday" depends on the day. */
async function take({ store, scope }: MemoryContext): Promise<Job[]> {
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
