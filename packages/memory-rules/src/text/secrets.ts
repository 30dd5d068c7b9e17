/** Finds credentials by their shape, or by the words that introduce them. */

const MASK = "[secret]";
const MASKED_BY_AGENT = "[masked key ";

const SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /\b(?:sk|pk|rk)[-_](?=[\w-]{0,200}[\dA-Z])[\w-]{12,}/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|AIza|ya29\.)[\w-]{12,}/g,
  /\b(?:hf_|npm_|gsk_|xai-|whsec_)[A-Za-z\d]{24,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(?<=\bBearer )(?=\S{0,200}\d)[\w.~+/=-]{12,}/gi,
  /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
];

const PASSWORD = `(?:pass(?:word|wd|phrase|code)|(?<=(?:db|sql|redis|smtp|mail|ftp|admin|user)_)pass|(?<![a-z])pin(?: code| number)?)`;
const KEY = `(?:(?:api|access|secret|private|licen[sc]e)[ _-]?key|secret|token|credentials?)`;
const OWNER = String.raw`(?: (?:for|to|of|on) [^\n:=]{1,40}?)?`;
const GAP = String.raw`[^\S\r\n]{1,40}`;
const IS = `(?:["']?(?:${GAP})?[:=](?:${GAP})?|(?:${GAP}(?:is|was)|['’]s(?=${GAP}\\S{0,40}\\d))(?: now)?:?${GAP})`;
const QUOTED = String.raw`"[^"\n]{3,200}"|'[^'\n]{3,200}'`;

/** "The password is required" describes a password. Any other word in that place is taken to be one. */
const DESCRIPTION = String.raw`(?!(?:in|on|at|a|an|the|not|no|too|very|still|kept|set|sent|wrong|weak|empty|optional|missing|invalid|incorrect|string|[a-z]{2,20}ed)(?![\w-]))`;

/** Group 1 introduces the value that follows it. */
const INTRODUCED = [
  new RegExp(String.raw`(${PASSWORD}${OWNER}${IS})${DESCRIPTION}(?:${QUOTED}|\S{3,})`, "gi"),
  /(\bpass(?:word|code) )(?=\S{0,40}\d)\S{4,}/gi,
  // "Token" and "secret" are everyday words, so the value must look like a key.
  new RegExp(String.raw`(${KEY}${OWNER}${IS})(?:(?=\S{0,200}\d)\S{6,}|[\w/+-]{20,})`, "gi"),
  /((?:密码|密钥|秘钥|口令|令牌|password|key|token) ?(?:就?是|为|改成|改为|：)[ :：]{0,2}|(?:密码|密钥|口令)[ :=]{0,2})[!-~]{4,}/gi,
];

export function holdsSecret(text: string): boolean {
  return text.includes(MASK) || text.includes(MASKED_BY_AGENT) || maskSecrets(text) !== text;
}

export function maskSecrets(text: string): string {
  const shapeless = SHAPES.reduce((rest, shape) => rest.replace(shape, MASK), text);
  return INTRODUCED.reduce((rest, pattern) => rest.replace(pattern, `$1${MASK}`), shapeless);
}
