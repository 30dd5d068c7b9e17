/** How each language runs a judge, with nothing but its standard library. */
import { spawnSync } from "node:child_process";

export interface Language {
  name: string;
  judgeFile: string;
  /** Run in a folder that holds the judge and `project/`. */
  argv: [string, ...string[]];
  /** Matches once for each check in the judge's source. */
  check: RegExp;
  /** Matches once for each check that passed, in the output. */
  pass: RegExp;
}

// The project comes last on the path, so that a unittest.py of its own cannot replace the real one.
const RUN_UNITTEST =
  "import sys, unittest; sys.path += ['.', 'project']; unittest.main('judge', verbosity=2, buffer=True)";

export const LANGUAGES: Language[] = [
  {
    name: "JavaScript",
    judgeFile: "judge.mjs",
    argv: [process.execPath, "--test-reporter=tap", "judge.mjs"],
    check: /^test\(/gm,
    pass: /^ok \d+ - /gm,
  },
  {
    name: "Python",
    judgeFile: "judge.py",
    argv: ["python3", "-I", "-B", "-W", "ignore", "-c", RUN_UNITTEST],
    check: /^ +def test_/gm,
    pass: /^test_\w+ \(judge\..*\) \.\.\. ok\r?$/gm,
  },
];

export function isInstalled({ argv: [program] }: Language): boolean {
  return spawnSync(program, ["--version"]).status === 0;
}
