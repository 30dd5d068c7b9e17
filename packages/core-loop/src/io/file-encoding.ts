/**
 * A file is changed in the encoding that it was read in.
 *
 * A guess can be wrong, and can change when the text does. So we remember the encoding that each file was last read in,
 * whether it was guessed or the model named it, and use that in place of a new guess.
 */
import { baseEncoding, decodeAs, detectFormat, type Format, namedFormat } from "./encoding.ts";
import { realPath } from "./paths.ts";
import { fingerprint, type SeenOptions, sharedSeenFiles } from "./seen-files.ts";

/** The entry is kept beside the file's fingerprint, so that it is stored with the session too. */
const keyOf = (path: string): string => `encoding.v1:${realPath(path)}`;

/** For a tool that changes a file: its text, in the encoding that it was read in. `undefined` for binary data. */
export function decodeFile(bytes: Uint8Array, path: string, options: SeenOptions) {
  const format = formatOfFile(bytes, path, options);
  if (format) rememberFormat(path, format, options);
  return format && decodeAs(bytes, format);
}

/** `named` is an encoding that the model asked for. `isWhole` is false if `bytes` are only a part of the file. */
export function formatOfFile(
  bytes: Uint8Array,
  path: string,
  { seenFiles = sharedSeenFiles }: SeenOptions,
  { named, isWhole }: { named?: string; isWhole?: boolean } = {},
): Format | undefined {
  const entry = seenFiles.get(keyOf(path));
  const [earlier, earlierFingerprint]: string[] = entry ? JSON.parse(entry) : [];
  // A file that has changed may have been converted. Then a BOM or valid UTF-8 counts for more than our record.
  const chosen = named || (earlier && earlierFingerprint === fingerprint(path) ? earlier : undefined);
  const detected = detectFormat(bytes, { isWhole, earlier: chosen ? namedFormat(chosen).encoding : earlier });
  // UTF-16 and UTF-32 can look like binary data, so there the name alone decides.
  return chosen && (detected || /16|32/.test(chosen)) ? namedFormat(chosen, detected) : detected;
}

export function rememberFormat(path: string, format: Format, { seenFiles = sharedSeenFiles }: SeenOptions): void {
  const key = keyOf(path);
  if (format.encoding === "utf-8" && !seenFiles.has(key)) return;
  seenFiles.set(key, JSON.stringify([baseEncoding(format), fingerprint(path)]));
}
