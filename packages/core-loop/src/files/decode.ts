/** A file does not say how its text is encoded, and a wrong guess garbles it. This reads the evidence in the bytes. */
import { isUtf8 } from "node:buffer";

export interface Format {
  /** "damaged utf-8" has a few bytes that decode to U+FFFD, so its text must not be written back over the file. */
  encoding: "utf-8" | "utf-16le" | "utf-16be" | "gb18030" | "windows-1252" | "damaged utf-8";
  bom: boolean;
}

const BOMS = [
  { encoding: "utf-8", bytes: [0xef, 0xbb, 0xbf] },
  { encoding: "utf-16le", bytes: [0xff, 0xfe] },
  { encoding: "utf-16be", bytes: [0xfe, 0xff] },
] as const;

/** The text without its BOM and with its line ends untouched, or `undefined` for binary data. */
export function decodeText(bytes: Uint8Array): (Format & { text: string }) | undefined {
  const format = detectFormat(bytes);
  if (!format) return undefined;
  const decoder = decoderFor(format);
  // Without `stream`, some versions of Node decode Windows-1252 as Latin-1, which has no curly quotes.
  return { text: decoder.decode(bytes, { stream: true }) + decoder.decode(), ...format };
}

/** `isWhole` is false for the start of a longer file, which may end in the middle of a character. */
export function detectFormat(bytes: Uint8Array, isWhole = true): Format | undefined {
  // UTF-16 is full of NUL bytes, so the BOM comes before the test for binary data.
  const marked = BOMS.find((bom) => bom.bytes.every((byte, at) => bytes[at] === byte))?.encoding;
  const wide = marked === "utf-8" ? undefined : (marked ?? unmarkedUtf16(bytes));
  if (wide) {
    const start = new TextDecoder(wide).decode(bytes.subarray(0, 8192));
    return looksBinary(start) ? undefined : { encoding: wide, bom: Boolean(marked) };
  }
  if (bytes.includes(0)) return undefined;
  if (isWhole ? isUtf8(bytes) : fits("utf-8", bytes, false)) return { encoding: "utf-8", bom: Boolean(marked) };
  if (marked || isMostlyUtf8(bytes)) return { encoding: "damaged utf-8", bom: Boolean(marked) };

  const latin1 = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("latin1");
  if (looksBinary(latin1)) return undefined;
  const isChinese = !looksWestern(latin1) && fits("gb18030", bytes, isWhole);
  return { encoding: isChinese ? "gb18030" : "windows-1252", bom: false };
}

export function decoderFor({ encoding }: Format): InstanceType<typeof TextDecoder> {
  return new TextDecoder(encoding === "damaged utf-8" ? "utf-8" : encoding);
}

/** In UTF-16, every other byte of mostly Latin text is NUL. */
function unmarkedUtf16(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  const start = bytes.subarray(0, 1024);
  if (start.length < 8 || bytes.length % 2 || !start.includes(0)) return undefined;
  const share = (parity: number): number =>
    start.filter((byte, at) => byte === 0 && at % 2 === parity).length / (start.length / 2);
  if (share(1) > 0.6 && share(0) < 0.1) return "utf-16le";
  if (share(0) > 0.6 && share(1) < 0.1) return "utf-16be";
  return undefined;
}

function looksBinary(text: string): boolean {
  const controls = count(text, /(?![\t-\r\x7f-\x9f])\p{Cc}(?!\[)/gu);
  return text.includes("\0") || controls > text.length / 20;
}

/** One torn character in a log must not turn the rest of it into another encoding. */
function isMostlyUtf8(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes);
  const broken = count(text, /\uFFFD/g);
  return count(text, /\P{ASCII}/gu) - broken > 3 * broken;
}

/** "é" and the letter after it are also valid GBK. But accents stand alone or inside words, and Chinese comes in runs. */
function looksWestern(latin1: string): boolean {
  const accents = count(latin1, /(?<!\P{ASCII})\P{ASCII}(?!\P{ASCII})/gu);
  const pairsInWords = count(latin1, /(?<=[A-Za-z])\P{ASCII}{2}(?!\P{ASCII})|(?<!\P{ASCII})\P{ASCII}{2}(?=[a-z])/gu);
  return accents + 2 * pairsInWords > count(latin1, /\P{ASCII}/gu) / 2;
}

function fits(encoding: string, bytes: Uint8Array, isWhole: boolean): boolean {
  try {
    new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: !isWhole });
    return true;
  } catch {
    return false;
  }
}

function count(text: string, pattern: RegExp): number {
  let found = 0;
  while (pattern.test(text)) found++;
  return found;
}
