/** Takes any amount of output from a command in a fixed amount of memory. */
import { StringDecoder } from "node:string_decoder";
import { decodeText } from "./encoding.ts";

const HEAD_BYTES = 10_000;
const TAIL_BYTES = 18_000;
const LINES_PER_SECOND = 2000;
const LONGEST_LINE = 2000;
const MAX_FRAMES = 20;

/** Keeps the start of the output, which shows what ran, and the end, which shows how it went. */
export function collectOutput(): { add(bytes: Buffer): void; text(): string } {
  let head = Buffer.alloc(0);
  let tail = Buffer.alloc(0);
  let total = 0;
  const filter = collapseProgressBars((bytes) => {
    const room = HEAD_BYTES - head.length;
    if (room) head = Buffer.concat([head, bytes.subarray(0, room)]);
    tail = Buffer.concat([tail, bytes.subarray(room).subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    total += bytes.length;
  });
  return {
    add: filter.add,
    text() {
      filter.end();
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

/**
 * A progress bar redraws its line many times, with "\r" between the frames. We drop a frame when the next one has
 * the same letters, so only the numbers and the bar changed. A warning among the frames has other letters, and stays.
 *
 * The encoding is not known yet, so the strings here have one character for each byte.
 */
function collapseProgressBars(pass: (bytes: Buffer) => void): { add(bytes: Buffer): void; end(): void } {
  let frames: string[] = [];
  let dropped = 0;
  let unfinished = "";
  const emit = (text: string): void => pass(Buffer.from(text, "latin1"));
  const letters = (frame: string): string => frame.replace(/[^A-Za-z]/g, "");

  function addFrame(frame: string): void {
    if (!/[^ \t\r]/.test(frame)) return;
    const last = frames.at(-1);
    if (last !== undefined && letters(last) === letters(frame)) frames.pop();
    frames.push(frame.replaceAll("\r", ""));
    // A bar that names each file changes its letters every time. We keep its first and last frames.
    if (frames.length > MAX_FRAMES) dropped += frames.splice(MAX_FRAMES / 2, 1).length;
  }

  function endLine(lastFrame: string): void {
    if (frames.length) addFrame(lastFrame);
    if (dropped) frames.splice(MAX_FRAMES / 2, 0, `[${dropped} more updates of this line]`);
    emit(frames.length ? frames.join("\n") : lastFrame);
    frames = [];
    dropped = 0;
  }

  /** Passes on the complete lines in `text`, and returns the rest. */
  function takeLines(text: string): string {
    const first = text.indexOf("\n");
    if (first < 0) return text;
    const end = text.lastIndexOf("\n") + 1;
    endLine(text.slice(0, first));
    emit(text.slice(first, end));
    return text.slice(end);
  }

  return {
    add(bytes) {
      // A "\r" does not end a frame if it is part of a CRLF, or of UTF-16 text, or if we cannot tell yet.
      const parts = (unfinished + bytes.toString("latin1")).split(/\r(?=[^\r\n\0])/);
      const last = parts.pop() ?? "";
      for (const part of parts) addFrame(takeLines(part));
      unfinished = takeLines(last);
      if (unfinished.length <= HEAD_BYTES) return;
      endLine(unfinished);
      unfinished = "";
    },
    end: () => endLine(unfinished),
  };
}

/** Reports whole lines as they arrive, but no faster than a screen or a log could take them. */
export function reportLines(report: (line: string) => void): { add(bytes: Buffer): void; end(): void } {
  const decoder = new StringDecoder();
  let unfinished = "";
  let secondBegan = 0;
  let reported = 0;
  return {
    add(bytes) {
      if (Date.now() - secondBegan > 1000) {
        secondBegan = Date.now();
        reported = 0;
      }
      const text = unfinished + decoder.write(bytes);
      const end = text.lastIndexOf("\n") + 1;
      unfinished = lastFrame(text.slice(end)).slice(0, LONGEST_LINE);
      if (reported > LINES_PER_SECOND) return;
      for (const line of text.slice(0, end).split(/\r?\n/).slice(0, -1)) {
        if (++reported > LINES_PER_SECOND) return report("[Output too fast to show; some lines are skipped.]");
        report(lastFrame(line).slice(0, LONGEST_LINE));
      }
    },
    end() {
      if (unfinished) report(unfinished);
    },
  };
}

/** What a terminal would show of a line that was redrawn. */
function lastFrame(line: string): string {
  return line.replace(/^.*\r(?=[^\r])/s, "");
}
