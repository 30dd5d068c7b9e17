/** Turns bytes into text and back. jschardet guesses a legacy encoding, and iconv-lite converts it. */
import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

export interface Format {
  /**
   * "utf-8", "utf-16le", "utf-16be" or a value of `LEGACY_ENCODINGS`. A label such as "damaged utf-8" means that
   * some bytes were invalid and became U+FFFD, so the text must not be written back over the file.
   */
  encoding: string;
  /** Whether the file starts with a byte order mark. */
  bom: boolean;
}

/** The encodings that jschardet may choose from, by its names for them, and our labels. */
const LEGACY_ENCODINGS: Record<string, string> = {
  "Windows-1252": "windows-1252",
  "Windows-1251": "windows-1251",
  GB18030: "gb18030",
  Big5: "big5",
  CP932: "shift_jis",
  CP949: "euc-kr",
};
const UTF_16: Record<string, string> = { "utf-16-le": "utf-16le", "utf-16-be": "utf-16be" };

const BOMS = [
  { encoding: "utf-8", bytes: [0xef, 0xbb, 0xbf] },
  { encoding: "utf-16le", bytes: [0xff, 0xfe] },
  { encoding: "utf-16be", bytes: [0xfe, 0xff] },
];

// Both libraries are slow to load, so they are loaded when the first file needs them.
const jschardet = (): typeof import("jschardet") => createRequire(import.meta.url)("jschardet");
const iconv = (): typeof import("iconv-lite") => createRequire(import.meta.url)("iconv-lite");

/** Returns the text without its BOM and with its line ends unchanged, or `undefined` for binary data. */
export function decodeText(bytes: Uint8Array): (Format & { text: string }) | undefined {
  const format = detectFormat(bytes);
  return format && decodeAs(bytes, format);
}

export function decodeAs(bytes: Uint8Array, format: Format): Format & { text: string } {
  const decoder = decoderFor(format);
  const text = decoder.write(bytes) + (decoder.end() ?? "");
  const isDamaged = !format.encoding.includes("utf-") && text.includes("\uFFFD");
  return { text, encoding: isDamaged ? `damaged ${format.encoding}` : format.encoding, bom: format.bom };
}

/** The reverse of `decodeText`. Returns `undefined` if the text has a character that the encoding lacks. */
export function encodeText(text: string, format: Format): Uint8Array | undefined {
  const encoding = baseEncoding(format);
  if (encoding === "utf-8") return Buffer.from(format.bom ? `\uFEFF${text}` : text);
  const bytes = iconv().encode(text, encoding, format.bom ? { addBOM: true } : {});
  if (encoding.startsWith("utf-")) return bytes;
  // iconv-lite writes "?" for a character that it cannot encode, so we decode again and compare.
  return !text.includes("\uFFFD") && iconv().decode(bytes, encoding) === text ? bytes : undefined;
}

/** Pass `isWhole: false` for the start of a longer file, which may end in the middle of a character. */
export function detectFormat(bytes: Uint8Array, isWhole = true): Format | undefined {
  const marked = BOMS.find((bom) => bom.bytes.every((byte, at) => bytes[at] === byte))?.encoding;
  const bom = marked !== undefined;
  const start = bytes.subarray(0, 8192);

  // UTF-16 is the only text that has NUL bytes.
  if (marked?.startsWith("utf-16") || bytes.includes(0)) {
    if (marked === "utf-8" || new TextDecoder("utf-16le").decode(start).includes("\0")) return undefined;
    const encoding = marked ?? guess(start, UTF_16);
    return encoding && !looksBinary(new TextDecoder(encoding).decode(start)) ? { encoding, bom } : undefined;
  }

  if (isUtf8(bytes)) return { encoding: "utf-8", bom };
  const asUtf8 = new TextDecoder().decode(bytes, { stream: !isWhole });
  if (!asUtf8.includes("\uFFFD")) return { encoding: "utf-8", bom };
  if (bom || isMostlyValid(asUtf8)) return { encoding: "damaged utf-8", bom };
  if (looksBinary(asUtf8)) return undefined;
  const encoding = guessLegacyEncoding(bytes);
  return encoding ? { encoding, bom } : undefined;
}

/** The format for an encoding that a caller named. It keeps the BOM if that is the file's own encoding. */
export function namedFormat(name: string, detected?: Format): Format {
  const encoding = name.toLowerCase().replace(/^utf[-_]?(\d+)[-_]?/, "utf-$1");
  // iconv-lite also knows base64 and hex, which are not text encodings, and in which keys would not be masked.
  const isText = !/base64|hex/.test(encoding.replace(/[^a-z\d]/g, ""));
  const isKnown = encoding === "utf-8" || (isText && iconv().encodingExists(encoding));
  if (!isKnown) throw new Error(`There is no encoding named "${name}". Use one such as utf-8, gbk or windows-1250.`);
  return detected && baseEncoding(detected).startsWith(encoding) ? detected : { encoding, bom: false };
}

export interface Decoder {
  write(bytes: Uint8Array): string;
  end(): string | undefined;
}

/** A decoder that takes a file in pieces. A character may be split between two of them. */
export function decoderFor(format: Format): Decoder {
  const encoding = baseEncoding(format);
  if (!/^utf-(8|16le|16be)$/.test(encoding)) return iconv().getDecoder(encoding);
  const decoder = new TextDecoder(encoding);
  return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
}

/** jschardet makes the guess. We only choose what to show it, and which encodings it may answer with. */
function guessLegacyEncoding(bytes: Uint8Array): string | undefined {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");

  // Source code is nearly all ASCII, and jschardet would call it English even if its comments are Chinese.
  // So if the other bytes mostly form words, we show it only those words. One byte repeated is a line, not a word.
  const isWord = (run: string): boolean => /([\x80-\xff])(?!\1\1)[\x80-\xff]{2}/.test(run);
  const words = (text.match(/[\x80-\xff][@-\xff]*/g) ?? []).filter(isWord).join(" ");
  const useWords = words.length > count(text, /[\x80-\xff]/g) / 3;
  // We already know that this is text. jschardet would take colour codes, or a start such as "BMW", for binary data.
  const sample = useWords ? words : text.replace(/^(?=[!-~])|[^\n -\xff]/g, " ");

  // Almost any bytes are valid Windows-1251, so it is only a candidate if three Cyrillic letters stand in a row.
  const { "Windows-1251": _cyrillic, ...others } = LEGACY_ENCODINGS;
  return guess(sample, /[\xc0-\xff]{3}/.test(words) ? LEGACY_ENCODINGS : others);
}

/** A string stands for bytes here, with one character for each byte. */
function guess(sample: Uint8Array | string, labels: Record<string, string>): string | undefined {
  const { encoding } = jschardet().detect(sample, { detectEncodings: Object.keys(labels) });
  return encoding ? labels[encoding] : undefined;
}

function baseEncoding({ encoding }: Format): string {
  return encoding.replace("damaged ", "");
}

/** True if over 5% of the text is control characters, not counting whitespace and colour codes. */
function looksBinary(text: string): boolean {
  return count(text, /(?![\t-\r\x7f-\x9f])\p{Cc}(?!\[)/gu) > text.length / 20;
}

/** A UTF-8 log in which one character was cut in two is still UTF-8. */
function isMostlyValid(text: string): boolean {
  const invalid = count(text, /\uFFFD/g);
  return count(text, /\P{ASCII}/gu) - invalid > 3 * invalid;
}

function count(text: string, pattern: RegExp): number {
  let found = 0;
  while (pattern.test(text)) found++;
  return found;
}
