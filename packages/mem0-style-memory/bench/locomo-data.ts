/** Reads LoCoMo (Maharana et al., ACL 2024). Its licence is non-commercial, so the file is not part of this project. */
import { readFileSync } from "node:fs";
import type { Line } from "@mini-hermes/mem0-style-memory";

export interface Question {
  userId: string;
  text: string;
  category: number;
  /** The ids of the lines that hold the answer. */
  evidence: string[];
}

export interface Conversation {
  userId: string;
  sessions: { sessionId: string; lines: Line[] }[];
  questions: Question[];
}

interface Sample {
  sample_id: string;
  conversation: Record<string, string | { speaker: string; dia_id: string; text: string; blip_caption?: string }[]>;
  qa: { question: string; category: number; evidence: string[] }[];
}

/** Its questions have no answer in the conversation. */
const ADVERSARIAL = 5;

export function readLocomo(path: string): Conversation[] {
  const samples: Sample[] = JSON.parse(readFileSync(path, "utf8"));
  return samples.map(({ sample_id: userId, conversation, qa }) => {
    const sessions = Object.entries(conversation).flatMap(([sessionId, turns]) => {
      if (typeof turns === "string") return [];
      // "1:56 pm on 8 May, 2023"
      const at = new Date(`${String(conversation[`${sessionId}_date_time`]).replace(/(.*) on (.*)/, "$2 $1")} UTC`);
      const lines = turns.map(({ dia_id: id, speaker, text, blip_caption: caption }) => {
        return { id, speaker, at, text: caption ? `${text} ${caption}` : text };
      });
      return [{ sessionId, lines }];
    });
    const known = new Set(sessions.flatMap(({ lines }) => lines.map(({ id }) => id)));
    const questions = qa.map(({ question: text, category, evidence }) => {
      return { userId, text, category, evidence: lineIds(evidence).filter((id) => known.has(id)) };
    });
    const answerable = questions.filter(({ category, evidence }) => category !== ADVERSARIAL && evidence.length > 0);
    return { userId, sessions, questions: answerable };
  });
}

/** A few labels hold several ids, or are spelled "D:11:26" or "D30:05". */
function lineIds(evidence: string[]): string[] {
  const found = [...evidence.join(" ").matchAll(/D:?(\d+):(\d+)/g)];
  return [...new Set(found.map(([, session, turn]) => `D${Number(session)}:${Number(turn)}`))];
}
