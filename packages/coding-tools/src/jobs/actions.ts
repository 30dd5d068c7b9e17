/** What the `job` tool and the `/jobs` command can do. */
import { z } from "zod";
import { headline, type Job, report, waitFor } from "./job.ts";

export const request = z.object({
  action: z.enum(["list", "status", "tail", "wait", "stop"]),
  id: z.number().optional(),
  timeout: z.number().min(0).max(3600).optional(),
});

/** `replacesNote`: the main model is the caller, so if it sees the job end, a note would tell it the same again. */
export async function act(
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
