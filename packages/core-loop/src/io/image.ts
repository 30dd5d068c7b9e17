/** Reads an image for the model, if it has a format and a size that the providers accept. */
import { statSync } from "node:fs";
import { orUndefined } from "./errors.ts";
import { readBytes, readWhole } from "./files.ts";
import type { FileOptions } from "./paths.ts";
import { markSeen } from "./seen-files.ts";

/** Anthropic's limits: 5 MB after base64, which adds a third, and 8,000 pixels a side. */
const MAX_BYTES = 3_750_000;
const MAX_PIXELS = 8000;

/** The formats that every provider takes, by the bytes that a file starts with. */
const SIGNATURES = { png: /^\x89PNG/, jpeg: /^\xff\xd8\xff/, gif: /^GIF8[79]a/, webp: /^RIFF.{4}WEBP/s };

/** Returns the tool's result, or `undefined` if the file is not such an image. */
export async function readImage(path: string, options: FileOptions): Promise<string | undefined> {
  const [start = Buffer.alloc(0)] = readBytes(path);
  const signature = start.toString("latin1", 0, 12);
  const format = Object.entries(SIGNATURES).find(([, pattern]) => pattern.test(signature))?.[0];
  if (!format) return undefined;
  const bytes = readWhole(path, MAX_BYTES);
  const { imageMeta } = await import("image-meta");
  // It throws if the header is damaged.
  const { width, height } = orUndefined(() => imageMeta(bytes ?? start)) ?? {};
  if (!width || !height) return undefined;

  markSeen(path, options);
  const summary = `${format.toUpperCase()} image, ${width}×${height} pixels, ${statSync(path).size} bytes`;
  if (!options.attachImage) return `[${summary}. This agent cannot send images to the model, so you cannot see it.]`;
  if (!bytes || Math.max(width, height) > MAX_PIXELS) {
    const limit = `${MAX_BYTES} bytes and ${MAX_PIXELS} pixels a side`;
    throw new Error(`${path} is too large to send (${summary}). The limit is ${limit}. Read a smaller copy.`);
  }
  options.attachImage({ mediaType: `image/${format}`, data: bytes.toString("base64") });
  return `[${summary}.]`;
}
