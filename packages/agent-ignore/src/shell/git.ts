/**
 * Keeps `git add -A` and `git commit -a` working in the sandbox.
 *
 * Git takes a hidden file for a changed one, cannot open it, and gives up on the whole command. A
 * stand-in that could be read would be worse: git would commit it over the real file. So bash gets a
 * `git` function that leaves hidden files out. It is a convenience; protection does not depend on it.
 */

const GIT = `() {
  local options=() skip=() rest=() all= top path arg
  while [[ \${1-} == -* ]]; do
    if [[ $1 == -[Cc] && $# -gt 1 ]]; then options+=("$1"); shift; fi
    options+=("$1"); shift
  done
  set -- "\${options[@]}" "$@"
  local verb=\${*:\${#options[@]}+1:1}
  if [[ $verb == add || $verb == commit ]] && (( $# > \${#options[@]} + 1 )) &&
    top=$(command git "\${options[@]}" rev-parse --show-toplevel 2>/dev/null); then
    while IFS= read -rd '' path; do
      if [[ $top/$path -ef $AGENT_IGNORE_STAND_IN ]]; then skip+=(":(top,literal,exclude)$path"); fi
    done < <(command git -C "$top" ls-files -z --cached --others --exclude-standard 2>/dev/null)
  fi
  if (( \${#skip[@]} == 0 )); then command git "$@"; return; fi
  if [[ $verb == add ]]; then command git "$@" "\${skip[@]}"; return; fi

  for arg; do
    case $arg in
      -a | --all) all=1 ;;
      -am) all=1; rest+=(-m) ;;
      -qam | -aqm) all=1; rest+=(-qm) ;;
      *) rest+=("$arg") ;;
    esac
  done
  if [[ $all ]]; then command git "\${options[@]}" add -u :/ "\${skip[@]}" || return; fi
  command git "\${rest[@]}"
}`;

export function gitArguments(standIn: string): string[] {
  return ["--setenv", "AGENT_IGNORE_STAND_IN", standIn, "--setenv", "BASH_FUNC_git%%", GIT];
}
