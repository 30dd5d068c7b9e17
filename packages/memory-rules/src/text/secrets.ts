/**
 * Finds credentials by their shape, or by the words that introduce them.
 *
 * A sentence that only talks about a credential is left alone: "the password is bcrypt-hashed" gives nothing away.
 */

export const MASK = "[secret]";

/** Text in which a credential has already been replaced, by us or by another program. */
const PLACEHOLDER = /\[(?:secret\]|masked\b|redacted\b)/i;

export function holdsSecret(text: string): boolean {
  return PLACEHOLDER.test(text) || maskSecrets(text) !== text;
}

export function maskSecrets(text: string): string {
  let masked = text;
  for (const shape of SHAPES) masked = masked.replace(shape, MASK);
  for (const [context, isSecret] of IN_CONTEXT) {
    masked = masked.replace(context, (whole, introduction: string, value: string) =>
      !isReference(value) && isSecret(value) ? introduction + MASK : whole,
    );
  }
  return masked;
}

/** Credentials that can be recognised wherever they stand. */
const SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{0,50}-----|$)/g,
  /\b(?:sk|pk|rk)[-_](?=[\w-]{0,200}[\dA-Z])[\w-]{12,}/g,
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

const PASSWORD = String.raw`(?:pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd|pw|psw|(?<!\b(?:we|I|to|always|please) |^(?=pin [a-z]))pin(?: code| number)?)|(?:door|gate|alarm|unlock) code|(?:store|key)pass|(?<=(?:wifi|the|my|root|admin|db|store|用户) )pass(?= is| ?是)|(?<=(?:db|sql|redis|smtp|mail|ftp|admin|user|root)_)pass)`;
const KEY = `(?:(?<![a-z]|(?:cache|sort|primary|foreign|partition|redis) )key|(?:api|access|secret|private|licen[sc]e|app|account)[ _-]?key(?:[ _]?id)?|secret|token|cookie|session[ _]?id|(?<![a-z])(?:ak|sk|pat|auth|t?otp(?: seed)?|(?:authenticator|2fa|mfa) seed|cvv|cvc)|(?:recovery|backup|2fa|access|security) codes?)`;
const CHINESE_NAME = "(?:密码|密碼|口令|密钥|秘钥|私钥|令牌|授权码|验证码|提取码|访问码|安全码|凭证|凭据|PIN ?码)";
const ACCOUNT = String.raw`(?:\b(?:log ?in|sign ?in|creds|credentials?|account|auth|user(?:name)?\/pass(?:word)?)\b|账号|帐号|账户|账密|用户名|登录)`;

/** "for the router", in "the password for the router is …" */
const OWNER = String.raw`(?: (?:for|to|of|on|at) [^\n:=]{1,40}?| in the \w{1,20}(?= is \S{0,40}\d))?`;
const GAP = String.raw`[^\S\r\n]{1,40}`;
const EQUALS = `["']?(?:${GAP})?(?:=>|->|[:=：])(?:${GAP})?`;
const IS = `(?:${EQUALS}|(?:${GAP}(?:is|was|are)|['’]s(?=${GAP}\\S{0,40}\\d))(?: now| still| just| the word)?:?${GAP})`;
const CHINESE_IS =
  " ?(?:[(（][^)）]{1,12}[)）])?(?:我|已经?|刚刚?|统一|默认|现在|都|还|如下|设置?的){0,4}(?:就?是|为|[改换设][成为]了?|[设重]置[成为]了?|用这个|[给发]你|[:：=])[ :：]{0,2}";
const VALUE = String.raw`("[^"\n]{3,200}"|'[^'\n]{3,200}'|[!-~]{3,200})`;

/** After "the password is", these words start a description. Any other word is taken to be the password. */
const DESCRIPTION = new RegExp(
  `^(?:${`the not too very still kept set sent wrong weak strong empty blank optional mandatory missing invalid valid
  incorrect correct string str text null none undefined true false never always only also now just being what where
  same different long longer short shorter fine secure insecure safe visible hidden shown plain plaintext there here
  under inside somewhere case case-(?:in)?sensitive part four five six eight sensitive reset unknown known written read given chosen your our their whatever
  bcrypt argon2 argon2id scrypt pbkdf2 md5 sha-?\\d+ base64 jwt \\d{1,3} [a-z]{2,20}(?:ing|ly|able)
  (?:[a-z\\d]{1,20}-){0,2}[a-z]{2,20}ed`
    .split(/\s+/)
    .join("|")})[.,;:!?)]*$`,
  "i",
);

/** In each pattern, group 1 introduces the value in group 2. The function says whether that value is a credential. */
const IN_CONTEXT: [RegExp, (value: string) => boolean][] = [
  // the password is swordfish; DB_PASS=swordfish; 密码是 swordfish
  [after(`${PASSWORD}${OWNER}${IS}`), (value) => !DESCRIPTION.test(value)],
  [
    new RegExp(
      `((?:${CHINESE_NAME}|${PASSWORD}(?! ?[:=]))${CHINESE_IS})([!-~]{4,200}|[^\\s，。]{1,6}\\d[!-~]{0,40}(?=[，。]|$))(?![!-~]| ?(?:加密|哈希|格式|生成|编码|算法|位|里|文件|环境变量|传输|存储))`,
      "gi",
    ),
    (value) => !/^(?:bcrypt|argon2\w*|md5|sha-?\d+|base64|null|undefined|string|optional|required)$/i.test(value),
  ],
  // A passphrase or a wallet's seed is several ordinary words.
  [
    /((?:(?:pass|seed |recovery )phrase|mnemonic)(?: for [\w ]{1,30}?)?(?: is|:) |助记词[是为:：] ?)((?:[a-z]{3,12} ){3,23}[a-z]{3,12})/gi,
    (value) => !/\b(?:the|and|not|for|with|from|when|that|than|\w+ed)\b/i.test(value),
  ],
  // 密码还是原来那个 Abc123456; 用户名 deploy 密码 zebrafish
  [new RegExp(`(${CHINESE_NAME}[\\p{Script=Han}，,]{1,8} ?)([!-~]{6,100})(?=[，。]|$)`, "gu"), looksLikeTypedPassword],
  [/((?:用户名?|账号) ?[:：]? ?[\w.@-]{2,40}[，, ]{1,2}密码 ?)([!-~]{4,100})/g, () => true],
  // htpasswd -b file bob x; echo root:x | chpasswd
  [after(String.raw`\bhtpasswd -\w{0,3}b\w{0,3} \S{1,100} \S{1,40} `), () => true],
  [/(\becho ["']?\w{1,40}:)([^\s"']{3,100})(?=["']? ?\| ?(?:sudo )?chpasswd)/g, () => true],
  // with password changeme; mysql -pS3cret; sshpass -p x; redis-cli -a x; curl -u name:x
  [after(String.raw`--(?:password|pass|token|api-key|secret)[ =]|\bidentified by |\brequirepass `), () => true],
  [
    after(String.raw`\b(?:as \S{1,40} with|user(?:name)? \S{1,40},?(?: and)?) (?:the )?password (?=\S{1,60}\s{0,9}$)`),
    (value) => !DESCRIPTION.test(value),
  ],
  [
    after(
      String.raw`\b(?:mysql\w{0,5}|mariadb)\b[^\n]{0,100}? -p|\b(?:sshpass|docker login|mongo\w{0,7})\b[^\n]{0,100}? -p ?|\bredis-cli\b[^\n]{0,100}? -a `,
    ),
    (value) => !/^\d{1,5}$/.test(value),
  ],
  [after(String.raw`\b(?:curl|wget|http)\b[^\n]{0,200}? (?:-u|--user) ?["']?[\w.@-]{1,60}:`), () => true],
  // wandb login 0123abcd…
  [after(String.raw`\blogin `), (value) => /^[a-f\d]{32,}$/i.test(value)],
  // password hunter22; I changed the password to Blue$ky77; hunter22 is my password
  [
    after(
      String.raw`(?:${PASSWORD}|(?<!tests? |all |to |should )\bpass|${CHINESE_NAME})(?:${OWNER} (?:to|as)|:| ?用)? ?(?<![a-z])`,
    ),
    looksLikePassword,
  ],
  [
    new RegExp(
      String.raw`(^|\s|用)([!-~]{4,100})(?= (?:is|as|for) (?:\w{1,20} ){1,3}${PASSWORD}\b| ?(?:就?是|作为|当|这个)[^，。]{0,16}${CHINESE_NAME})`,
      "gi",
    ),
    looksLikePassword,
  ],
  // type Blue-Sky-77 when it asks for the password; the zip is encrypted, open it with Blue-Sky-77
  [
    after(
      String.raw`\b(?:use|enter|type) (?=\S{4,100} (?:when|if|at) [^\n]{0,40}${PASSWORD})|\b(?:(?:encrypted|protected|locked)\b[^\n]{0,30}?open|unlock|decrypt) (?:it|them) with `,
    ),
    looksLikePassword,
  ],
  // login is admin / Tr0ub4dor&3; 用 admin / P@ssw0rd 登录
  [
    after(
      String.raw`${ACCOUNT}(?! (?:page|route|url|form|endpoint)|页|接口)[^\n/]{0,40}?(?<![\w./:@-])[\w.@-]{2,40}(?: ?\/ ?|:)(?!\/)`,
    ),
    looksLikePassword,
  ],
  [
    /((?<![\w./:@-])(?:admin|root|test|guest|sa|postgres) ?[/:] ?|(?<![\w./:@-])[\w.@-]{2,40} ?\/ ?(?=\S{4,60} ?(?:登录|to (?:log|sign) ?in)))([!-~]{4,100})/gi,
    (value) => looksLikePassword(value) && !/^[a-z\d]*[-_.][\w.-]*$|^\d{1,5}\W?$/.test(value),
  ],
  // Even with no such word, a name followed by something like Ops#2026 is an account and its password.
  [after(String.raw`[\w.@-] \/ |(?:${ACCOUNT}|[:：] ?[a-z]{2,20}(?=[,，]))[^\n]{0,30}?[,，] ?`), isStrongPassword],
  // "Key" and "token" are everyday words, so the value must look like a key: STRIPE_KEY=9f8a7b6c5d4e3f2a
  [
    /(\b[A-Z][A-Z\d_]{0,40}_(?:SECRET|TOKEN|API_KEY|SECRET_KEY)=)([!-~]{6,200})/g,
    (value) => !/^["']?(?:your|xxx|\.\.\.)/i.test(value),
  ],
  [after(`${KEY}${OWNER}(?:${IS}|${CHINESE_IS})`), looksLikeKey],
  [after(`${KEY} `), (value) => value.length >= 12 && looksLikeKey(value)],
  // set the API key header to 5d2f8c1a7b344e90; 高德的 key 用 1e7c3a9f5b0d8246
  [after(String.raw`(?:${KEY}|${CHINESE_NAME})[^\n]{0,30}?(?: to | is |[用填是的为你] ?)`), looksRandom],
  [
    after(`(?:secret|${PASSWORD})(?:${IS}| to | ?(?:我设的|填|用) ?)`),
    (value) => /^(?:[a-z]+[-_]){2,}\d+\W?$/i.test(value),
  ],
  // open the zip with Falcon-2291; its hunterfox19, that's the password
  [
    after(String.raw`\b(?:unlock|decrypt|encrypted|log ?in|sign ?in|get in)\b[^\n]{0,40}? (?:with|and) `),
    looksLikeTypedPassword,
  ],
  [
    new RegExp(String.raw`(^|\s)([!-~]{4,100})(?=, that['’]?s (?:the|my) (?:\w+ )?${PASSWORD})`, "gi"),
    looksLikePassword,
  ],
  [after(`credentials?${OWNER}${IS}`), looksLikeKey],
  // Payment cards: any number that is called one, and any that passes the Luhn check.
  [/((?:\bcard\b|\bvisa\b|\bamex\b|卡)[^\d\n]{0,20})(\d(?:[ -]?\d){12,18})(?!\d)/gi, () => true],
  [/(^|[^\w.-])([3-6]\d{3}(?:[ -]?\d){11,12})(?![\w-])/g, passesLuhnCheck],
];

function after(introduction: string): RegExp {
  return new RegExp(`(${introduction})${VALUE}`, "gi");
}

/** A value that only says where the credential is: $API_KEY, <token>, process.env.KEY, ~/.ssh/id_ed25519, .env */
function isReference(value: string): boolean {
  return /^["'`]?(?:\$\{?[A-Z_]+\}?\W*$|\$\{|\$\(|<[\w -]+>|\{\{|\[secret\]|\*{3}|z\.\w+\(|process\.env|os\.(?:environ|getenv)|~\/|\.\/|\.env\b|\/(?:etc|run|var|home)\/)/.test(
    value,
  );
}

/** Ordinary words, file names and the names of algorithms do not mix letters, digits and symbols as passwords do. */
function looksLikePassword(value: string): boolean {
  const word = value.replace(/^["'`(]+|["'`).,;:?]+$/g, "");
  if (
    word.length < 4 ||
    DESCRIPTION.test(word) ||
    /\/|\.[a-z]{1,4}(?::\d+)?$|^v?\d+\.\d|^\d+-\w+$|^(?:oauth|utf|aes|rsa|ed|hs|rs)-?\d+$/i.test(word)
  )
    return false;
  return /\d/.test(word) || /[a-z][@#$%^&*!][a-z]/i.test(word);
}

/** With other words between 密码 and the value, the value must be a long number, or letters followed by several digits. */
function looksLikeTypedPassword(value: string): boolean {
  return isStrongPassword(value) || /^(?!sha|aes|rsa|ed25519|pbkdf)(?:[a-z@#!]+[-_]?)?\d{4,}[a-z@#!]*\.?$/i.test(value);
}

/** A long string in which letters and digits alternate often, as they do in no name or word. */
function looksRandom(value: string): boolean {
  const changes = value.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0;
  return isStrongPassword(value) || (value.length >= 16 && changes >= 4 && !value.includes("://"));
}

function isStrongPassword(value: string): boolean {
  return value.length >= 8 && [/[a-z]/, /[A-Z]/, /\d/, /[!@#$%^&*]/].every((kind) => kind.test(value));
}

function looksLikeKey(value: string): boolean {
  const word = value.replace(/^["'`]+|["'`.,;]+$/g, "");
  if (/^[A-Z]+(?:_[A-Z\d]+)+$|^[a-z]+(?:[-_:][a-z]+)*[-_:]v?\d{1,2}$|^https?:/.test(word) || DESCRIPTION.test(word))
    return false;
  if (/^(?:ed|rsa|aes|hs|rs|uuid|oauth|int)-?v?\d+$|^[a-z]+(?:_[a-z]+)+$/i.test(word)) return false;
  return (word.length >= 6 && /\d/.test(word)) || /^[\w/+=-]{20,}$/.test(word);
}

function passesLuhnCheck(number: string): boolean {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const doubled = digits.map((digit, index) => (index % 2 ? 2 * digit - (digit > 4 ? 9 : 0) : digit));
  return doubled.reduce((sum, digit) => sum + digit) % 10 === 0;
}
