/** Turns bytes into text and back. chardet guesses a legacy encoding, and iconv-lite converts it. */
import { isAscii, isUtf8 } from "node:buffer";
import { createRequire } from "node:module";

export interface Format {
  /**
   * A name in lower case, such as "utf-8", "utf-16le" or "gb18030". A label such as "damaged utf-8" means that
   * some bytes were invalid and became U+FFFD, so the text must not be written back over the file.
   */
  encoding: string;
  /** Whether the file starts with a byte order mark. */
  bom: boolean;
}

const BOMS = [
  { encoding: "utf-8", bytes: [0xef, 0xbb, 0xbf] },
  { encoding: "utf-16le", bytes: [0xff, 0xfe] },
  { encoding: "utf-16be", bytes: [0xfe, 0xff] },
];

// Both libraries are slow to load, so they are loaded when the first file needs them.
const chardet = (): typeof import("chardet") => createRequire(import.meta.url)("chardet");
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

/**
 * A file that has a BOM or is valid UTF-8 needs no guess. Returns `undefined` for binary data.
 * `isWhole` is false for the start of a longer file. The encoding that it had `earlier` takes the place of a guess.
 */
export function detectFormat(bytes: Uint8Array, isWhole = true, earlier?: string): Format | undefined {
  const marked = BOMS.find((bom) => bom.bytes.every((byte, at) => bytes[at] === byte))?.encoding;
  const bom = marked !== undefined;
  const start = bytes.subarray(0, 8192);
  // UTF-16 is the only text that has NUL bytes, and even it has no NUL character.
  const hasNul = bytes.includes(0);
  if (hasNul && new TextDecoder("utf-16le").decode(start).includes("\0")) return undefined;
  const known = earlier?.startsWith("utf-16") === hasNul ? earlier : undefined;

  if (!hasNul && !marked?.startsWith("utf-16")) {
    // Plain ASCII is valid in nearly every encoding, so it says nothing against the earlier one.
    if (known && isAscii(bytes)) return { encoding: known, bom };
    // The start of a file may end inside a character. In UTF-8, the bytes that continue one start with the bits 10.
    const end = isWhole ? bytes.length : bytes.findLastIndex((byte) => byte >> 6 !== 0b10);
    if (isUtf8(bytes.subarray(0, end))) return { encoding: "utf-8", bom };
  }
  const encoding = marked ?? known ?? guessEncoding(bytes);
  if (hasNul && !encoding.startsWith("utf-16")) return undefined;
  if (looksBinary(decoderFor({ encoding, bom }).write(start))) return undefined;
  return { encoding: encoding === "utf-8" ? "damaged utf-8" : encoding, bom };
}

/** If chardet has no answer that we can decode, the bytes are shown as the invalid UTF-8 that they are. */
function guessEncoding(bytes: Uint8Array): string {
  const [best] = chardet().analyse(bytes);
  // Almost any data is valid UTF-16, so a doubtful answer of that kind would let a binary file pass for text.
  if (!best || (best.name.startsWith("UTF-16") && best.confidence < 50)) return "utf-8";
  // Windows-1252 is ISO-8859-1 with more characters, such as "€". Browsers treat the two names as one, too.
  const name = best.name === "ISO-8859-1" ? "windows-1252" : best.name.toLowerCase();
  return iconv().encodingExists(name) ? name : "utf-8";
}

/** The format for an encoding that a caller named. It keeps the BOM if that is the file's own encoding. */
export function namedFormat(name: string, detected?: Format): Format {
  const encoding = name.toLowerCase().replace(/^utf[-_]?(\d+)[-_]?/, "utf-$1");
  // iconv-lite also knows base64 and hex, which are not text encodings, and in which keys would not be masked.
  const isText = !/base64|hex/.test(encoding.replace(/[^a-z\d]/g, ""));
  const isKnown = encoding === "utf-8" || (isText && iconv().encodingExists(encoding));
  if (!isKnown) throw new Error(`There is no encoding named "${name}". Use one such as utf-8, gbk or windows-1250.`);
  const detectedName = detected && baseEncoding(detected);
  const isSame = detectedName === encoding || (encoding === "utf-16" && detectedName?.startsWith(encoding));
  return detected && isSame ? detected : { encoding, bom: false };
}

/** A decoder that takes a file in pieces. A character may be split between two of them. */
export function decoderFor(format: Format): { write(bytes: Uint8Array): string; end(): string | undefined } {
  const encoding = baseEncoding(format);
  if (!/^utf-(8|16le|16be)$/.test(encoding)) return iconv().getDecoder(encoding);
  const decoder = new TextDecoder(encoding);
  return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
}

export function baseEncoding({ encoding }: Format): string {
  return encoding.replace("damaged ", "");
}

/** True if over 5% of the text is control characters, not counting whitespace and colour codes. */
function looksBinary(text: string): boolean {
  const controls = text.match(/(?![\t-\r\x7f-\x9f])\p{Cc}(?!\[)/gu) ?? [];
  return controls.length > text.length / 20;
}
