/**
 * A short cut for start-up. The YAML library takes most of the time of a scan, yet most frontmatter uses only
 * the few forms below, whose meaning is beyond doubt. A property test holds the two to the same answers.
 */

/** These must be text. Any other field only has to be valid. */
const FIELDS_IN_USE = /^(name|description|disable-model-invocation)$/i;
const ITEM = String.raw`(?:\w[\w ./+-]*|"[\w ./+-]*")`;

/** What may follow "key:", and the text that it stands for. Lists and maps are only stepped over. */
const FORMS: [string, ((text: string) => string)?][] = [
  [String.raw` ([\p{L}\p{N}](?:[^\n:#]|:(?!\s)|(?<!\s)#)*)\n`, (text) => text],
  [String.raw` "([^\n"\\]*)"\n`, (text) => text],
  [String.raw` '([^\n']*)'\n`, (text) => text],
  [String.raw` \|-?\n((?:  \S.*\n)+)`, (text) => text.replace(/^ {2}/gm, "")],
  [String.raw` >-?\n((?:  \S.*\n)+)`, (text) => text.replaceAll("\n  ", " ")],
  [String.raw` \[(?:${ITEM}(?:, ${ITEM})*)?\]\n`],
];
const PATTERNS = FORMS.map(([form, meaning]) => ({ pattern: new RegExp(`^${form}$`, "u"), meaning }));

/** Undefined unless every field is in a simple form. */
export function readSimpleYaml(frontmatter: string): Record<string, string> | undefined {
  // Tabs, control characters and rare line breaks each have rules of their own.
  if (/(?!\n)[\p{Cc}\u2028\u2029\ufeff]/u.test(frontmatter)) return undefined;
  const fields: Record<string, string> = {};

  for (const entry of frontmatter.split(/(?<=\n)(?=\S)/)) {
    const [, key, value = ""] = /^([A-Za-z][\w-]{0,63}):(.*)$/s.exec(entry) ?? [];
    if (!key || Object.hasOwn(fields, key)) return undefined;
    const text = readValue(value, FIELDS_IN_USE.test(key));
    if (text === undefined) return undefined;
    fields[key] = text;
  }
  return fields;
}

function readValue(value: string, mustBeText: boolean): string | undefined {
  for (const { pattern, meaning } of PATTERNS) {
    const match = pattern.exec(value);
    if (match) return meaning?.(match[1] ?? "") ?? (mustBeText ? undefined : "");
  }
  const isIndented = /^\n( {2}.*\n)+$/.test(value);
  const isMap = isIndented && readSimpleYaml(value.slice(1).replace(/^ {2}/gm, ""));
  return isMap && !mustBeText ? "" : undefined;
}
