/** A command can print without end. These two take any amount of output in a fixed amount of memory. */
import { StringDecoder } from "node:string_decoder";
import { decodeText } from "../files/decode.ts";

const HEAD_BYTES = 10_000;
const TAIL_BYTES = 18_000;
const LINES_PER_SECOND = 2000;
const LONGEST_LINE = 2000;

/** The start of the output says what ran, and the end says how it went. The middle is only counted. */
export function headAndTail(): { add(bytes: Buffer): void; text(): string } {
  let head = Buffer.alloc(0);
  let tail = Buffer.alloc(0);
  let total = 0;
  return {
    add(bytes) {
      const room = HEAD_BYTES - head.length;
      if (room) head = Buffer.concat([head, bytes.subarray(0, room)]);
      tail = Buffer.concat([tail, bytes.subarray(room).subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
      total += bytes.length;
    },
    text() {
      const dropped = total - head.length - tail.length;
      if (!dropped) {
        const whole = Buffer.concat([head, tail]);
        return decodeText(whole)?.text ?? whole.toString();
      }
      const note = `[${dropped} bytes dropped here. To see them, send the output to a file, then read or grep that.]`;
      // Either cut may fall inside a character.
      return `${head.toString().replace(/\uFFFD$/, "")}\n${note}\n${tail.toString().replace(/^\uFFFD+/, "")}`;
    },
  };
}

/** Reports whole lines as they arrive, but no faster than a screen or a log could take them. */
export function lineByLine(report: (line: string) => void): { add(bytes: Buffer): void; end(): void } {
  const decoder = new StringDecoder();
  let unfinished = "";
  let secondBegan = 0;
  let reported = 0;
  return {
    add(bytes) {
      if (Date.now() - secondBegan > 1000) [secondBegan, reported] = [Date.now(), 0];
      const text = unfinished + decoder.write(bytes);
      const end = text.lastIndexOf("\n") + 1;
      unfinished = text.slice(end, end + LONGEST_LINE);
      if (reported > LINES_PER_SECOND) return;
      for (const line of text.slice(0, end).split(/\r?\n/).slice(0, -1)) {
        if (++reported > LINES_PER_SECOND) return report("[Output too fast to show; some lines are skipped.]");
        report(line.slice(0, LONGEST_LINE));
      }
    },
    end() {
      if (unfinished) report(unfinished);
    },
  };
}
