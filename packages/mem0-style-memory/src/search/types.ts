/** A line of conversation, and the parts of its score. */

export interface StoredLine {
  /** Its id in the search index. */
  entry: number;
  /** The id that the caller gave it. */
  id: string;
  sessionId: string;
  /** Its place in the session, from 0. */
  position: number;
  speaker: string;
  text: string;
  at: number;
}

/** The score is the sum of the first four, multiplied by the last three. */
export interface LineSignals {
  /** Cosine similarity with the query, above the level of unrelated text. */
  semantic: number;
  /** BM25. */
  keyword: number;
  /** Matches in the two lines on either side. */
  neighbours: number;
  /** Matches anywhere in the same session. */
  session: number;
  /** Above 1 if the query names the speaker. */
  speaker: number;
  /** Above 1 if the query names the line's date, or asks when and the line gives a time. */
  date: number;
  /** Lower for short lines and for questions. */
  substance: number;
}

export type Signal = keyof LineSignals;
