/**
 * `@mini-hermes/core-loop/secret-shapes`: finds secrets that nobody configured, by their shape alone.
 *
 * It is a second line of defence, because no list can know every secret. It imports nothing, so it runs in a browser.
 */

/** Replaces each key, token or password that has a well-known shape, such as `ghp_…`, with `mask`. */
export function maskSecretShapes(text: string, mask = "[masked]"): string {
  return SHAPES.reduce((masked, shape) => masked.replace(shape, () => mask), text);
}

/** Matches the name of a header, a variable or an option whose value is likely to be a secret. */
export const SECRET_NAME = /token|key|secret|passw|credential|auth|cookie/i;

const SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /\b(?:sk|pk|rk)[-_](?=[\w-]{0,200}[\dA-Z])[\w-]{12,}/g,
  /\bsk-[a-z]{12,}\b/g,
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|AIza|ya29\.|GOCSPX-|pypi-Ag|dckr_pat_|dop_v1_|shpat_|hvs\.)[\w-]{12,}/g,
  /\b(?:hf_|npm_|gsk_|xai-|whsec_)[A-Za-z\d]{24,}/g,
  /\bSG\.[\w-]{16,}\.[\w-]{16,}|\b\d{8,10}:AA[\w-]{30,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b|\bLTAI[A-Za-z\d]{12,}|\bAKID[A-Za-z\d]{13,}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(?<=\bBearer )(?=\S{0,200}\d)[\w.~+/=-]{12,}/gi,
  /(?<=\bAuthorization: ?(?:Basic|Token) )[\w+/=-]{8,}|(?<=\bBasic )[\w+/]{14,200}==?/gi,
  /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  /(?<=hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]{16,}/g,
  /(?<=https?:\/\/)[a-f\d]{20,}(?=@)/g,
  // Identity numbers of the United States and China.
  /(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])|\b\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dXx]\b/g,
];
