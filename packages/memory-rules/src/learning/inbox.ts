/**
 * The queue of messages that wait for a model to extract their facts.
 *
 * Model calls are slow and can fail. So a message is first saved in the store's inbox, and is removed once its facts
 * are stored. After an exit, a crash or a malformed reply, the next run tries again, in whichever project it starts.
 */
import { byPlainForms, type Extracted, extractByModel } from "../extract.ts";
import type { Ask, Fact } from "../fact.ts";
import { newId, type Outcome, type Proposal } from "../lifecycle.ts";
import type { Job } from "../store/fact-store.ts";
import { forget, type MemoryContext, saveFacts } from "../store/operations.ts";
import { hasCredential, hideCredentials, maskSecrets } from "../text/secrets.ts";
import { coverage } from "../text/words.ts";

const ATTEMPTS = 3;
const BATCH_CHARACTERS = 8000;
/** How long other processes leave a job alone after one has taken it. */
const LEASE_MS = 120_000;

/** A sentence that names a credential is never written to the queue. It waits here, by job id, for the first attempt. */
const wholeMessages = new Map<string, string>();

/** `stored` has the ids of the facts that were already saved from this message. */
export async function enqueue(memory: MemoryContext, message: string, stored: string[] = []): Promise<void> {
  const { userId, project = "" } = memory.scope;
  const { session = "" } = memory;
  const job = { id: newId(), project, session, at: memory.now(), said: hideCredentials(message), stored, attempts: 0 };
  await memory.store.inbox(userId, (jobs) => [...jobs, job]);
  if (job.said !== message) wholeMessages.set(job.id, maskSecrets(message));
}

/** Works through the inbox, and passes on each result. Throws at the first failure, and leaves the rest for later. */
export async function learn(memory: MemoryContext, ask: Ask, report: (outcomes: Outcome[]) => void): Promise<void> {
  const { store, scope } = memory;
  for (let batch = await takeBatch(memory); batch[0]; batch = await takeBatch(memory)) {
    const isOurs = (job: Job): boolean => batch.some(({ id }) => id === job.id);
    // The facts belong to the project in which the message was sent.
    const project = batch[0].project || (scope.project === undefined ? undefined : "");
    const origin = { ...memory, scope: { ...scope, project }, session: undefined };
    try {
      const facts = await readBatch(origin, batch, ask);
      // During the model call the user may have erased a fact or deleted a session. If so, we read what is left again.
      if ((await store.inbox(scope.userId)).filter(isOurs).length < batch.length) continue;
      report(await saveFacts(origin, facts));
      await store.inbox(scope.userId, (jobs) => jobs.filter((job) => !isOurs(job)));
    } finally {
      for (const { id } of batch) wholeMessages.delete(id);
      const release = (job: Job): Job => (isOurs(job) ? { ...job, takenUntil: undefined } : job);
      await store.inbox(scope.userId, (jobs) => jobs.map(release));
    }
  }
}

/** A deleted session must not teach the agent anything later. */
export async function dropQueuedMessages({ store, scope }: MemoryContext, sessionId: string): Promise<void> {
  if ((await store.inbox(scope.userId)).length === 0) return;
  await store.inbox(scope.userId, (jobs) => jobs.filter((job) => job.session !== sessionId));
}

async function readBatch(memory: MemoryContext, batch: Job[], ask: Ask): Promise<Proposal[]> {
  const messages = batch.map(({ id, said }) => wholeMessages.get(id) ?? said).filter((said) => said.trim());
  const at = batch[0]?.at ?? memory.now();
  const sessions = [...new Set(batch.map(({ session }) => session))];
  const byCues = byPlainForms(messages, at).map(({ candidate }) => candidate);
  if (batch.some(({ attempts }) => attempts >= ATTEMPTS)) {
    memory.notice(`The model failed ${ATTEMPTS} times to read a message, so only its plain statements were kept.`);
    return byCues.map((candidate) => ({ ...candidate, sessions }));
  }

  const extracted = messages.length ? await extractByModel(messages, at, ask) : [];
  const ids = batch.flatMap((job) => job.stored);
  const stored = await memory.store.read({ ...memory.scope, among: { ids } });
  const fresh = extracted
    .filter((each) => !stored.some((fact) => isSameFact(each, fact)))
    .map((each) => each.candidate);
  // The user must be told about a refused password even if the model passed over it.
  const isUnread = (text: string): boolean => !extracted.some(({ sentence }) => coverage(text, sentence) > 0.5);
  fresh.push(...byCues.filter(({ text, secret }) => hasCredential(text, secret) && isUnread(text)));

  const relabelled = await relabel(memory, stored, extracted);
  const proposals = (await memory.store.reconcile?.(memory.scope, fresh, ids, ask)) ?? fresh;
  return [...relabelled, ...proposals].map((proposal) => ({ ...proposal, sessions }));
}

/** A fact that was stored during the turn keeps its wording, and gets the model's labels, which may raise its tier. */
async function relabel(memory: MemoryContext, stored: Fact[], extracted: Extracted[]): Promise<Proposal[]> {
  const proposals: Proposal[] = [];
  for (const fact of stored) {
    const same = extracted.filter((each) => isSameFact(each, fact)).map(({ candidate }) => candidate);
    const candidate = same.find(({ secret }) => secret) ?? (same.length === 1 ? same[0] : undefined);
    if (candidate?.secret) await forget(memory, fact, { keepQueue: true });
    if (candidate) proposals.push({ ...candidate, text: fact.text });
  }
  return proposals;
}

/** An untrusted fact never counts. Its added words may come from a web page, and must not become the user's. */
function isSameFact({ candidate, sentence }: Extracted, { text, source }: Fact): boolean {
  const isWholeSentence = coverage(text, sentence) === 1 && coverage(sentence, `remember 记住 ${text}`) >= 0.75;
  return source === "user" && (isWholeSentence || coverage(candidate.text, text) >= 0.75);
}

/** Takes the oldest jobs. They share a model call if they are from one project and one day, as "Friday" depends on the day. */
async function takeBatch({ store, scope }: MemoryContext): Promise<Job[]> {
  const isFree = ({ takenUntil = 0 }: Job): boolean => takenUntil < Date.now();
  const group = (job: Job): string => [job.project, new Date(job.at).toDateString(), job.attempts >= ATTEMPTS].join();
  const batch: Job[] = [];
  if (!(await store.inbox(scope.userId)).some(isFree)) return batch;

  await store.inbox(scope.userId, (jobs) => {
    let size = 0;
    for (const job of jobs.filter(isFree)) {
      size += job.said.length;
      const [first] = batch;
      if (first && (size > BATCH_CHARACTERS || group(job) !== group(first))) break;
      batch.push(job);
    }
    const taken = (job: Job): Job => ({ ...job, attempts: job.attempts + 1, takenUntil: Date.now() + LEASE_MS });
    return jobs.map((job) => (batch.includes(job) ? taken(job) : job));
  });
  return batch;
}
