/**
 * Extraction with no model. It keeps a clear request, such as "Remember that …", and a few plain forms, such as
 * "I prefer …". Every other sentence is labelled "chat", which the rules do not store.
 *
 * A wrong fact misleads the model in every later session. If we miss a fact, the user just says it again.
 */
import type { Candidate } from "../fact.ts";
import { shorten, withoutMarkedText } from "../text/pasted.ts";
import { hasCredential, hideCredentials, maskSecrets } from "../text/secrets.ts";
import { sentences } from "../text/sentences.ts";
import { keywords, plainForm } from "../text/words.ts";
import { CHINESE } from "./chinese.ts";
import { readEnd } from "./ends.ts";
import { ENGLISH } from "./english.ts";
import type { Cues } from "./types.ts";

/** A longer message is a task or has pasted text, so only the requests that open it count. */
const MAX_MESSAGE_LENGTH = 300;
const MAX_FORM_LENGTH = 160;
const MAX_SENTENCES = 20;

export function extractByCues(message: string, now: number): Candidate[] {
  // Secrets are masked first, because one secret, such as a private key, can span several lines.
  const lines = maskSecrets(withoutMarkedText(shorten(message))).split(/\r?\n/);
  const candidates: Candidate[] = [];
  let mayBePasted = message.length > MAX_MESSAGE_LENGTH;
  let isRequested = false;
  let followsTask = false;

  for (const line of lines) {
    // "I prefer tabs, can you reformat this?" is a statement and then a task.
    for (const sentence of sentences(line.replace(/, (?=(?:can|could) you (?!remember))|，(?=帮我(?!记))/gi, "\n"))) {
      if (candidates.length === MAX_SENTENCES) return candidates;
      const requested = requestedText(sentence);
      // "Remember this:" refers to the next sentence, and a closing "Remember that." to the one before it.
      if (requested === "") {
        isRequested = true;
        continue;
      }
      const asked: boolean = isRequested || requested !== undefined;
      const candidate = labelSentence(requested ?? sentence, now, { asked, followsTask });
      isRequested = false;
      if (mayBePasted && !asked) return candidates;
      // In "I use Summer2026! as my password", the value and its name end up in different sentences.
      if (!hasCredential(sentence) && hideCredentials(sentence, line) !== sentence) candidate.secret = true;
      candidates.push(candidate);
      if (asked) continue;

      // What follows "Summarise this mail:" was pasted, whatever it says.
      if (/[:："“「]/.test(sentence)) return candidates;
      if (candidate.kind !== "chat") continue;
      // What follows "Translate this." is probably the text to translate, so only a request that comes next counts.
      mayBePasted = cuesFor(sentence).pointsAtThePresent.test(sentence);
      // A greeting such as "Hi." has no keywords, and is not a task.
      followsTask ||= keywords(sentence).length > 0;
    }
    if (followsTask) break;
  }
  const last = isRequested && candidates.pop();
  return last ? [...candidates, labelSentence(last.text, now, { asked: true })] : candidates;
}

/** Labels one sentence by its form. `asked` says that the user asked for it to be kept. */
export function labelSentence(sentence: string, now: number, { asked = false, followsTask = false } = {}): Candidate {
  const cues = cuesFor(sentence);
  const plain = plainForm(sentence)
    .replace(/ +/g, " ")
    .replace(cues.leadIn, "")
    .replace(/^I'?m\b/i, "I am")
    .replace(/[.!。]+$/, "");
  const isPassing = plain.length > MAX_FORM_LENGTH || /[?吗呢]$/.test(plain) || cues.pointsAtThePresent.test(plain);
  const canMatch = asked || !isPassing;

  const forms = followsTask ? cues.forms : [...cues.forms, ...cues.openingForms];
  const [formKind, formAbout] = forms.find(([, , match]) => canMatch && match.test(plain)) ?? [];
  const isPlan = canMatch && cues.plan.test(plain);
  const end = readEnd(sentence, now, { anyDate: isPlan, canEnd: asked || isPlan || formKind !== undefined });
  const isStatement = canMatch && !followsTask && cues.statement.test(plain);
  const isDated = isPlan
    ? end.until !== undefined || end.unreadDate !== undefined
    : isStatement && (end.until ?? 0) > now;

  let kind = formKind ?? (asked || isDated ? "other" : "chat");
  // "My password is teapot" fits no form. But the user may expect it to be kept, and should be told that it is not.
  if (kind === "chat" && !isPassing && hasCredential(sentence) && /\bis\b|[=:是为]/.test(plain)) kind = "other";

  // In doubt, a fact stays in its project. A path or a name in backticks also means that it is about this code.
  const isPersonal = (formAbout === "user" || (isPlan && isDated)) && !cues.namesTheProject.test(plain);
  const about = isPersonal && !/`|\w\/|\w\.[a-z]{2}/.test(plain) ? "user" : "project";
  return { ...(kind === "chat" ? { text: sentence } : end), kind, about, source: "user", asked };
}

/** What a clear request asks us to keep: "I use tabs" for "Remember that I use tabs". It is empty for "Remember this:". */
function requestedText(sentence: string): string | undefined {
  const { leadIn, request, closingRequest } = cuesFor(sentence);
  const plain = plainForm(sentence);
  // "Remember that bug?" is a question, while "Could you remember that I use tabs?" is a request.
  if (/[?吗]$/.test(plain) && !/^(?:can|could) you /i.test(plain)) return undefined;

  const closing = closingRequest.exec(plain);
  if (closing) return sentence.slice(0, closing.index);
  const start = leadIn.exec(plain)?.[0].length ?? 0;
  const opening = request.exec(plain.slice(start));
  if (!opening) return undefined;
  const text = sentence.slice(start + opening[0].length).replace(/\?$/, "");
  return /[\p{L}\p{N}]/u.test(text) ? text.trim() : "";
}

function cuesFor(sentence: string): Cues {
  // An English sentence may quote a Chinese word.
  return /\p{Script=Han}/u.test(sentence) && !/^[A-Za-z']+,? [A-Za-z']+ /.test(sentence) ? CHINESE : ENGLISH;
}
