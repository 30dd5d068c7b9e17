/** Reads piped input. It may be in any encoding, it may never end, and it may never arrive. */
import { fstatSync } from "node:fs";
import { decodeText } from "@mini-hermes/core-loop/parts";
import { ConfigError } from "@mini-hermes/five-module";
import type { Flags } from "../flags.ts";

/** About a million tokens, which is more than fits in any context window. */
const MAX_BYTES = 4 << 20;

/** A user makes a pipe on purpose, so we wait longer for it. Node's `spawn` gives every child a socket, used or not. */
const WAIT_MS = { pipe: 3000, socket: 300 };

/** If there is also a prompt, we stop waiting for input that does not start soon. Otherwise we wait for its end. */
export async function pipedInput(flags: Flags, signal: AbortSignal, notice: (text: string) => void): Promise<string> {
  signal.throwIfAborted();
  const { stdin } = process;
  if (stdin.isTTY && !flags.waitForStdin) return "";
  const isOptional = flags.prompt !== undefined && !flags.waitForStdin;
  const kind = fstatSync(0).isSocket() ? "socket" : "pipe";
  const pieces: Buffer[] = [];
  let size = 0;
  let timer: NodeJS.Timeout | undefined;

  await new Promise<void>((resolve, reject) => {
    function giveUpIfSilent(): void {
      if (size > 0 || stdin.readableEnded) return;
      if (kind === "pipe") notice("Nothing came on standard input, so it is left out. Add - to wait for it.");
      resolve();
    }
    // On a busy machine a timer can fire before data that is already there has been read.
    if (isOptional) timer = setTimeout(() => setImmediate(giveUpIfSilent), WAIT_MS[kind]);
    signal.addEventListener("abort", () => reject(signal.reason));
    stdin.on("error", (error) => reject(new ConfigError(`Standard input cannot be read: ${error.message}`)));
    stdin.on("end", resolve);
    stdin.on("data", (piece: Buffer) => {
      size += piece.length;
      if (size <= MAX_BYTES) pieces.push(piece);
      else reject(new ConfigError("The piped input is over 4 MiB. Save it to a file, and name that in the prompt."));
    });
  }).finally(() => {
    clearTimeout(timer);
    stdin.pause();
  });

  const decoded = decodeText(Buffer.concat(pieces));
  if (!decoded) {
    throw new ConfigError("The piped input is binary, not text. To attach an image, write @picture.png in the prompt.");
  }
  return decoded.text.replaceAll("\r\n", "\n");
}

/** The `<stdin>` tags tell the model, and the memory layer, that the piped text is not the user's own words. */
export function withPiped(prompt: string, piped: string): string {
  return `${prompt}\n\n<stdin>\n${piped.trimEnd().replace(/<(?=\/stdin>)/gi, "&lt;")}\n</stdin>`;
}
