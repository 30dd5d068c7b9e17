/** The glob language of a rule: `*`, `?`, `[a-z]`, `[!a-z]`, `{a,b}`, and `**` for any number of folders. */

const MOST_ALTERNATIVES = 100;

/** `*.{pem,key}` is two rules. Braces with no comma are part of a name. */
export function expandBraces(path: string): string[] {
  const paths = [path];
  for (let at = 0; at < paths.length; ) {
    const current = paths[at] as string;
    const found = /\{([^{},]*,[^{}]*)\}/.exec(current);
    if (!found) {
      at++;
      continue;
    }
    const choices = (found[1] as string).split(",");
    paths.splice(at, 1, ...choices.map((choice) => current.replace(found[0], () => choice.trim())));
    if (paths.length > MOST_ALTERNATIVES) throw new Error(`Braces can give ${MOST_ALTERNATIVES} paths at most.`);
  }
  return paths;
}

/** Some disks ignore letter case and how an accent is encoded. Matching ignores both on every disk. */
export function fold(text: string): string {
  return /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : text.toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ").normalize();
}

/** Whether a set such as `[a-z_]` or `[!0-9]` takes this character. */
export function inSet(set: string, character: string): boolean {
  const negated = /^\[[!^]/.test(set);
  const ranges = [...set.slice(negated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)];
  return negated !== ranges.some(([, first = "", last = first]) => first <= character && character <= last);
}
