/**
 * Keeps credentials out of memory.
 *
 * An API key has a shape that we can recognise, but a password can be any word. So we do not try to find the password
 * in a sentence. We refuse the sentence if it names a credential, unless a model has said that it holds no value.
 */
import { maskSecretShapes } from "@mini-hermes/core-loop/secret-shapes";
import { sentences } from "./sentences.ts";

export const MASK = "[secret]";

/** Beyond the shapes that all packages share: commands that take a password, and the number of a payment card. */
const SHAPES = [
  /(?<=\b(?:mysql\w{0,5} [^\n]{0,100}-p|redis-cli [^\n]{0,100}-a |curl [^\n]{0,200}(?:-u|--user) ?["']?[\w.@-]{1,60}:))\S{3,200}/g,
  /(?<![\w.-])[3-6]\d{3}(?:[ -]?\d){11,12}(?![\w-])/g,
];
/** Text in which a credential has already been replaced, by us or by another program. */
const PLACEHOLDER = /\[(?:secret\]|masked\b|redacted\b)/i;

const NAME =
  /pass(?:word|wd|phrase|code)|credential|(?<![a-z])(?:pwd?|creds|cvv|sshpass|t?otp)(?![a-z])|(?:api|access|secret|private|licen[sc]e)[ _-]?key|(?:access|auth|api|bearer|refresh|client)[ _-]?(?:token|secret)|_(?:pass|secret|token)\b|\b(?:pin|token|secret)["']?(?: is\b| ?[:=是])|\bpin\b.{0,30}\d{4}|(?:pin|door|recovery|backup|security) code|(?:seed|recovery) phrase|密[码碼钥]|账密|[秘私]钥|口令|令牌|凭[证据]|助记词|(?:授权|验证|提取|安全|pin ?)码/i;
/** These are everyday words too, so they name a credential only beside something that looks like a value. */
const EVERYDAY_NAME =
  /(?:secret|token|pass|(?<![a-z])(?:key|pat|[as]k|cookie|auth|log ?in|account|unlock))(?![a-z])|账[号户]|登录/i;
/** A word that mixes letters and digits. */
const LOOKS_LIKE_VALUE = /(?<![\w@#$%^&*!+-])(?=[\w@#$%^&*!+-]*\d)(?=[\w@#$%^&*!+-]*[a-z])[\w@#$%^&*!+-]{6,200}/gi;
/** After a name, these give its value: `"butterfly"`, or `is butterfly` at the end of a clause. */
const QUOTED_VALUE = /["']? ?(?:is(?: set to)?|[:=：是为,])? ?["'“]([!-~]{4,200}?)["'”]/;
const BARE_VALUE = /["']? ?(?:is(?: set to)? |[:=：是为] ?)([!-~]{4,200}?)(?=[.,;]?$|[,;] |[，。])/;
const STATED_VALUE = new RegExp(`(?:${NAME.source})(?:${QUOTED_VALUE.source}|${BARE_VALUE.source})`, "gim");

/** Whether a text must not be stored. `secret` is a model's label: whether the text holds the value of a credential. */
export function hasCredential(text: string, secret?: boolean): boolean {
  // A small model can overlook even "My password is butterfly", so its label does not overrule a stated value.
  const isCertain = PLACEHOLDER.test(text) || maskSecrets(text) !== text || statedValues(text).length > 0;
  return isCertain || (secret ?? namesCredential(text));
}

/** Replaces the credentials that have a known shape. */
export function maskSecrets(text: string): string {
  return SHAPES.reduce((masked, shape) => masked.replace(shape, MASK), maskSecretShapes(text, MASK));
}

/**
 * For text that no model has labelled. Each line is cut off at the first sentence that names a credential, or that
 * repeats a value from such a line of `context`, as an answer may repeat the password in a question.
 */
export function hideCredentials(text: string, context = text): string {
  const contextLines = context.split("\n");
  const named = [...contextLines.filter(namesCredential), ...continuations(contextLines)].join("\n");
  const values = [...new Set([...statedValues(named), ...(named.match(LOOKS_LIKE_VALUE) ?? [])])];
  const isUnsafe = (part: string): boolean => namesCredential(part) || values.some((value) => part.includes(value));

  const lines = maskSecrets(text).split("\n");
  const mayHoldValue = new Set(continuations(lines));
  const hidden = lines.map((line) => {
    if (mayHoldValue.has(line)) return MASK;
    if (!isUnsafe(line)) return line;
    return line.slice(0, line.indexOf(sentences(line).find(isUnsafe) ?? "")) + MASK;
  });
  return hidden.join("\n");
}

/** If a line names a credential and does not end its sentence, the value may be on the next line that has any text. */
function continuations(lines: string[]): string[] {
  const withText = lines.filter((line) => !/^(?:```\w*)?$/.test(line.trim()));
  return withText.filter((_, index) => {
    const previous = withText[index - 1]?.trimEnd() ?? "";
    return !/[.?!;。？！]$/.test(previous) && namesCredential(previous);
  });
}

export function statedValues(text: string): string[] {
  return [...text.matchAll(STATED_VALUE)].map(([, quoted, bare]) => quoted ?? bare ?? "");
}

function namesCredential(text: string): boolean {
  const plain = text.replaceAll(MASK, "").normalize("NFKC");
  return NAME.test(plain) || (EVERYDAY_NAME.test(plain) && plain.search(LOOKS_LIKE_VALUE) >= 0);
}
