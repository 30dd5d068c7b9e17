/**
 * Keeps git working in a project that has hidden paths. This is a convenience, and protection does not depend on it.
 *
 * git sees a hidden file as changed, so `git add -A` either fails on it or commits it empty. We give bash
 * a `git` function that leaves hidden paths out of `add`, `commit -a` and `diff`.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";

const GIT_FUNCTION = `() {
  local options=() skip=() rest=() all= top path arg
  while [[ \${1-} == -* ]]; do
    if [[ $1 == -[Cc] && $# -gt 1 ]]; then options+=("$1"); shift; fi
    options+=("$1"); shift
  done
  if [[ ( $* == "add "* || \${1-} == commit || \${1-} == diff ) && $* != *--no-index* ]] &&
    top=$(command git "\${options[@]}" rev-parse --show-toplevel 2>/dev/null); then
    while IFS= read -r path; do
      [[ $path == "$top"/* ]] || continue
      # git refuses a pathspec for an ignored path, even an excluding one. Exit code 1 means that it is not ignored.
      command git -C "$top" check-ignore -q "$path" 2>/dev/null ||
        if (( $? == 1 )); then skip+=(":(top,literal,exclude)\${path#"$top"/}"); fi
    done <<< "\${AGENT_IGNORE_HIDDEN-}"
  fi
  if [[ \${#skip[@]} == 0 || $1 != commit ]]; then command git "\${options[@]}" "$@" "\${skip[@]}"; return; fi

  for arg; do
    case $arg in
      -a | --all) all=1 ;;
      -am) all=1; rest+=(-m) ;;
      -qam | -aqm) all=1; rest+=(-qm) ;;
      *) rest+=("$arg") ;;
    esac
  done
  if [[ $all ]]; then command git "\${options[@]}" add -u :/ "\${skip[@]}" || return; fi
  command git "\${options[@]}" "\${rest[@]}"
}`;

/** Linux refuses a variable of over 128 KB. */
const MAX_BYTES = 100_000;

export function keepGitWorking(hidden: string[]): string[] {
  const list = hidden.join("\n");
  if (!list || Buffer.byteLength(list) > MAX_BYTES) return [];
  return ["--setenv", "AGENT_IGNORE_HIDDEN", list, "--setenv", "BASH_FUNC_git%%", GIT_FUNCTION];
}

/**
 * Returns a test for whether git may track a path, or something in it. When in doubt, it says yes.
 *
 * We read git's index file ourselves. Running git outside the sandbox would run whatever a command put in `.git/config`.
 */
export function trackedByGit(): (path: string) => boolean {
  const indexes = new Map<string, Buffer | undefined>();
  return (path) => {
    let top = dirname(path);
    while (top !== "/" && !existsSync(join(top, ".git"))) top = dirname(top);
    if (!existsSync(join(top, ".git"))) return false;
    if (!indexes.has(top)) indexes.set(top, readSimpleIndex(join(top, ".git")));
    const index = indexes.get(top);
    return !index || ["/", "\0"].some((end) => index.includes(relative(top, path) + end));
  };
}

/** Undefined unless the index has every name in full. A worktree's index is elsewhere, and version 4 shortens names. */
function readSimpleIndex(folder: string): Buffer | undefined {
  try {
    const entries = readdirSync(folder, { withFileTypes: true });
    if (entries.some(({ name }) => name.startsWith("sharedindex."))) return undefined;
    const entry = entries.find(({ name }) => name === "index");
    if (!entry) return Buffer.alloc(0);
    const index = entry.isFile() ? readFileSync(join(folder, "index")) : undefined;
    return index && index.readUInt32BE(4) < 4 ? index : undefined;
  } catch {
    return undefined;
  }
}
