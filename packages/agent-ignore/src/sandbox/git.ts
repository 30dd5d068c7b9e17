/**
 * Keeps git working in a project that has hidden paths. This is a convenience, and protection does not depend on it.
 *
 * git sees a hidden file as changed, so `git add -A` either fails on it or commits it empty. We give bash
 * a `git` function that leaves hidden paths out of `add`, `commit -a` and `diff`.
 */
import { basename, resolve } from "node:path";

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
  // If `.git` is hidden, git must not go on to use a repository in a folder above.
  const ceilings = hidden.filter((path) => basename(path) === ".git").map((path) => resolve(path, "../.."));
  const ceiling = ceilings.length > 0 ? ["--setenv", "GIT_CEILING_DIRECTORIES", ceilings.join(":")] : [];
  return [...ceiling, "--setenv", "AGENT_IGNORE_HIDDEN", list, "--setenv", "BASH_FUNC_git%%", GIT_FUNCTION];
}
