/** A module hook that gives Node a translated demo under the original's address, so that its imports still resolve. */
const sources = new Map();

export function initialize({ url, source }) {
  sources.set(url, source);
}

export function load(url, context, nextLoad) {
  if (!sources.has(url)) return nextLoad(url, context);
  return { format: "module", source: sources.get(url), shortCircuit: true };
}
