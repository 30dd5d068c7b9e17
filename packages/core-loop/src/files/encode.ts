/** The way back from `decodeText`. Node decodes old encodings but cannot encode them, so its decoder is run in reverse. */
import type { Format } from "./decode.ts";

/** `undefined` if the text holds a character that the encoding lacks. */
export function encodeText(text: string, { encoding, bom }: Format): Uint8Array | undefined {
  const marked = bom ? `\uFEFF${text}` : text;
  if (encoding === "utf-16le") return Buffer.from(marked, "utf16le");
  if (encoding === "utf-16be") return Buffer.from(marked, "utf16le").swap16();
  if (encoding !== "gb18030" && encoding !== "windows-1252") return Buffer.from(marked);

  const table = bytesByCharacter(encoding);
  const bytes: number[] = [];
  for (const character of text) {
    const code = character < "\x80" ? [character.charCodeAt(0)] : table.get(character);
    if (!code) return undefined;
    bytes.push(...code);
  }
  return Uint8Array.from(bytes);
}

/** For GB18030 this holds the two-byte codes, which are those that a GBK reader knows too. */
function bytesByCharacter(encoding: "gb18030" | "windows-1252"): Map<string, number[]> {
  const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, at) => from + at);
  const codes =
    encoding === "gb18030"
      ? range(0x81, 0xfe).flatMap((lead) => [...range(0x40, 0x7e), ...range(0x80, 0xfe)].map((trail) => [lead, trail]))
      : range(0x80, 0xff).map((byte) => [byte]);
  const decoder = new TextDecoder(encoding);
  // In reverse, so that the first of two codes for one character wins.
  return new Map(codes.reverse().map((code) => [decoder.decode(Uint8Array.from(code), { stream: true }), code]));
}
