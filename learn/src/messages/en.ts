/** Everything that `pnpm learn` says, in English. The tasks and hints are in `stages/en/`. */
import { quote, shellWord } from "./quoting.ts";

export const en = {
  usage: `Build your own agent, one checked stage at a time. No API key is needed.

  pnpm learn init DIR [--lang ts|python]               make a starter project
  pnpm learn DIR                                       show the current task, and check it on every save
  pnpm learn check DIR [--stage ID] [--all] [--json]   check once; --all goes on after a failed stage
  pnpm learn hint DIR [--stage ID]                     show a hint; ask again for a stronger one
  pnpm learn task ID                                   show the task of any stage
  pnpm learn solution DIR [--stage ID] [--lang ts|python]   write our solution into a new folder

ID is a stage's name or number.`,

  unknownCommand: (name: string) => `There is no command "${name}".`,
  oneArgument: (command: string): string =>
    command === "task" ? "Name one stage after `task`." : `Name one folder. If its path has spaces, put it in quotes.`,
  unusedOption: (name: string) => `This command has no option --${name}.`,
  unknownStage: (typed: string) => `There is no stage "${typed}". Use one of these names or numbers:`,
  unknownLanguage: (typed: string) =>
    `There is no starter for "${typed}". Use --lang ts or --lang python. For another language, make a folder with a learn.json such as { "run": ["ruby", "{dir}/agent.rb"] }.`,
  pythonSolutionOnly: (stage: string) =>
    `The Python solution exists only for the stage "${stage}", which ends step 1. Leave out --stage or --lang.`,
  notEmpty: (dir: string) =>
    `${dir} already exists and is not an empty folder. Nothing was changed. Choose a new folder.`,
  noConfig: (file: string, dir: string) =>
    `${file} does not exist. Check the path, or start a project with: pnpm learn init ${shellWord(dir)}`,
  badConfig: (file: string, problem: string) =>
    `${file} cannot be used.\n${problem}\nIt should look like this: { "run": ["python3", "{dir}/agent.py"] }`,
  fileError: (problem: string) => `${problem}\nCheck the path and its permissions, then try again.`,

  starterCreated: (dir: string, file: string, typed: string) =>
    `Created ${dir}. Your agent starts in ${file}.\nTo see the first task, run: pnpm learn ${shellWord(typed)}`,
  solutionCreated: (dir: string, stage: string, typed: string) =>
    `Wrote our solution, as it stands at the stage "${stage}", to ${dir}.\nTo check it, run: pnpm learn check ${shellWord(typed)}`,
  nextSteps: (stage: string, typed: string) =>
    `For the task, run: pnpm learn task ${stage}\nFor a hint, run:   pnpm learn hint ${shellWord(typed)}`,
  taskFile: (file: string) => `The task is in ${file}`,
  watching: (typed: string) =>
    `Save a file to check again, or press Ctrl-C to stop. For a hint, run: pnpm learn hint ${shellWord(typed)}`,
  checkingAgain: "A file changed. Checking again…",
  brokeEarlierStage: "A stage that passed before now fails. Fix it before you go on.",
  finished:
    "Every stage passes. To use your agent with a real model, set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL.",
  hint: (number: number, count: number) => `Hint ${number} of ${count}`,
  moreHints: "Run this command again for a stronger hint.",
  noMoreHints: (stage: string) => `To read our solution, run: pnpm learn solution NEW_FOLDER --stage ${stage}`,

  /** What the scripted model says to a request that is not part of the conversation. */
  sideReply: "(The scripted model has nothing to say to a request without tools.)",

  report: {
    stageHeading: (number: number, count: number, step: number, title: string) =>
      `Stage ${number} of ${count} (step ${step}): ${title}`,
    passed: (passed: number, count: number) => `${passed} of ${count} stages passed`,
    started: "Your program was started with:",
    sent: (number: number) => `The scripted model was sent this in request ${number}:`,
    expected: "Expected:",
    happened: "What happened:",
    none: "(none)",
    moreMessages: (count: number) => `… ${count} more …`,
    leftChildren:
      "Your program left a process running when it ended, so we stopped it. Wait for the processes you start.",
  },

  /** Names for the things that a check looks at. They start the sentences in `happened`. */
  evidence: {
    output: "The output (stdout and stderr)",
    home: "A file in AGENT_HOME",
    firstRole: "The role of the first message",
    lastRole: "The role of the last message",
    summarized: "The last request, together with the messages behind its summaries,",
    file: (path: string) => `The file ${path}`,
    request: (number: number) => `Request ${number}`,
    system: (number: number) => `The system prompt in request ${number}`,
    user: (number: number) => `The user's text in request ${number}`,
    assistant: (number: number) => `The assistant's text in request ${number}`,
    result: (tool: string, args: string) => `The result of ${tool} ${args}`,
  },

  happened: {
    missing: (name: string) => `${name} is missing.`,
    exists: (name: string) => `${name} was written.`,
    is: (name: string, text: string) => `${name} is ${quote(text)}.`,
    differs: (name: string, text: string, wanted: string) =>
      `${name} is ${quote(text)}, but should be ${quote(wanted)}.`,
    lacks: (name: string, part: string, text: string) =>
      `${name} does not contain ${quote(part)}. It is ${quote(text)}.`,
    contains: (name: string, part: string) => `${name} contains ${quote(part)}.`,
    count: (name: string, part: string, count: number) => `${name} contains ${quote(part)} ${count} times.`,
    toolsOffered: (names: string[]) =>
      names.length > 0 ? `The request offers only: ${names.join(", ")}.` : "No request offered any tools.",
    noParameter: (name: string) => `The tool's "parameters.properties" has no "${name}".`,
    notStarted: (command: string) => `This command could not be started: ${command}`,
    hung: (seconds: number) =>
      `It went ${seconds} seconds without calling the model or exiting, or ran for ${seconds * 4} seconds in all, so we stopped it. Look for an endless loop, a timer or an open connection. If it is just slow to start, raise "timeoutSeconds" in learn.json.`,
    flooded: (limit: number) =>
      `It printed more than ${limit} characters, so we stopped it. Look for a print in a loop.`,
    tooManyRequests: (limit: number) => `It sent more than ${limit} requests, so we stopped it.`,
    exitCode: (code: number | string) =>
      typeof code === "number" ? `It exited with code ${code}.` : `It was ended by the signal ${code}.`,
    noRequest: 'It exited without sending a request to that address. Only a JSON body with a "messages" list counts.',
    refused: (reason: string) => `The scripted model refused the request, as a real provider would: ${reason}`,
    stoppedEarly: (requests: number) => `It stopped after request ${requests} of the conversation.`,
    callsWithTools: (count: number) => `Model calls that allowed tools: ${count}.`,
    attempts: (count: number) => `Attempts made: ${count}. If you use an SDK, remember that it may retry by itself.`,
    waited: (waits: number[]) => `It waited ${waits.join(", ")} ms.`,
    size: (request: number, size: number) => `The messages of request ${request} hold ${size} characters.`,
    noSideCall: "No request without tools was sent.",
  },

  /** What every stage expects. */
  expected: {
    starts:
      'The command under "run" in learn.json starts your program. It runs in another folder, so use {dir} in paths.',
    ends: "The program exits when the model has answered.",
    callsModel: "The program sends a POST request to $OPENAI_BASE_URL/chat/completions.",
    offersTools: 'The requests of the conversation list your tools under "tools".',
    validHistory:
      "Every request is valid. Each assistant message with tool calls is followed by one tool message for each call, and the calls' arguments are a JSON object in a string.",
    exitsWithZero: "The program prints the answer and exits with code 0.",
    goesOn: "The program runs each tool call and asks the model again, until a reply has no tool calls.",
    printsAnswer: "The text of the model's last reply is printed on stdout.",
    toolOffered: (name: string, parameters: string[]) =>
      `The request offers a tool named ${name}${parameters.length > 0 ? `, which takes ${parameters.join(" and ")}` : ""}.`,
  },

  /** What each stage expects. */
  checks: {
    "model-call": {
      prompt: "The prompt, which is the program's last argument, is sent in a user message.",
      model: 'The request\'s "model" is the value of OPENAI_MODEL.',
      key: 'The Authorization header is "Bearer ", followed by the value of OPENAI_API_KEY.',
      textOnly: "The text of the reply is printed, and not the whole JSON response. Use stderr for debugging.",
    },
    "tool-call": {
      content: "The tool message holds the content of the file that the model asked for.",
      wholeHistory: "The second request repeats the user's prompt, because the model remembers nothing between calls.",
    },
    loop: {
      everyCall: "Every call in every reply is run, and its result is sent under the id of that call.",
      wholeHistory: "Each request holds the whole conversation so far, with all the earlier results.",
    },
    tools: {
      write: "write saves the content exactly, as UTF-8, and creates any folders that are missing.",
      replace: "write replaces all of the content of a file that exists.",
      stdout: "bash runs the command with a shell in the working directory, and returns its stdout.",
      failedCommand: "When a command fails, its result holds its stderr and its exit code, and the loop goes on.",
      errorAsResult: "When read fails, the result is an error that names the file, and the loop goes on.",
      order: "The calls of one reply run in order. Here bash creates a file, and then read opens it.",
      key: "Commands do not get OPENAI_API_KEY, so that the model cannot read your key.",
    },
    "system-prompt": {
      first: "The first message of each request is the system prompt.",
      folder: "The system prompt holds the absolute path of the working directory.",
      agentsFile: "The system prompt holds the text of AGENTS.md from the working directory.",
      unchanged: "The system prompt stays the same for the whole run, even when AGENTS.md changes.",
    },
    budget: {
      count: (budget: number) => `With AGENT_MAX_CALLS=${budget}, exactly that many model calls allow tools.`,
      lastCall: "When the budget is spent, one last call sends the whole conversation and allows no tools.",
      wrapUp: "The last call ends with a user message that asks the model to wrap up.",
      ignoreCalls: "If the last reply calls tools anyway, they are not run, and the text of that reply is printed.",
    },
    retries: {
      retry: "Each model call is tried up to 5 times while the provider answers 429 or 5xx.",
      retryAfter: 'After a 429 with "Retry-After: 1", the program waits 1 second.',
      fiveAttempts: "When the provider always answers 500, the program makes exactly 5 attempts.",
      backoff: "With AGENT_RETRY_MS=60, the waits between attempts are about 60, 120, 240 and 480 ms.",
      permanent: (status: number) => `A ${status} is not retried, because the same request would be refused again.`,
      connection: "When the connection breaks in the middle of a response, the request is sent again.",
      giveUp: "When it gives up, the program prints the error on stderr and exits with a code other than 0.",
    },
    streaming: {
      askForStream: 'The request has "stream": true.',
      fragments: "Two write calls arrive in mixed fragments. They are joined by their index, and both calls are run.",
      printAtOnce:
        "Text is printed and flushed as it arrives. In this check the stream stays open after the first words.",
      noFinishReason: "A stream that ends without a finish_reason was cut, so its tool calls are not run.",
      retryCut: "The request is sent again when the stream ends without a finish_reason, or the connection breaks.",
      dropPartial: "The text of a reply that was cut is not added to the conversation.",
    },
    "bad-calls": {
      unknownTool: "The result of a call to an unknown tool lists the tools that exist.",
      badArgument: "When an argument is missing or has the wrong type, the result names that argument.",
      doNotRun: "A call with a missing or wrong argument is not run.",
      brokenJson: "When the arguments cannot be parsed, the result says that they are not valid JSON.",
      replaceBrokenJson: 'Every bad call gets a result, and arguments that are not JSON are sent back as "{}".',
      keepSmall: "A result of up to 5,000 characters is sent whole.",
      shorten: "No tool result is longer than 10,000 characters, including any note that you add.",
      bothEnds: "A shortened result keeps its start and its end.",
    },
    sessions: {
      resume: "A second run with the same AGENT_SESSION sends the earlier messages once, and then the new prompt.",
      answerToo: "The saved session includes the model's final answer.",
      systemPrompt: "A resumed session starts with the system prompt too.",
      noSession: "Without AGENT_SESSION, each run starts a new conversation.",
      separate: "Sessions with different names do not see each other's messages.",
      saveAtOnce: "Each message is saved when it is added. In this check, the first run was killed during a tool call.",
      openCall: "The reply is saved before its tools run. After a crash, a call without a result is given one.",
      doNotRepeat: "A call that was interrupted is not run again, because it may already have done its work.",
    },
    compression: {
      limit: (limit: number) => `The messages after the system prompt never hold more than ${limit} characters.`,
      keepPrompt: "The user's prompt stays in every request, word for word.",
      keepNewest: "The newest reply and its tool results are kept whole.",
      notTooEarly: "Nothing is compressed while the conversation is well under the limit.",
      summarize: "The model is asked for a summary of the older messages, in a request that offers no tools.",
      useSummary: "The summary that the model wrote takes the place of the older messages.",
      loseNothing:
        "Every message that is removed, including an earlier summary, is sent in the request for the new summary.",
      quiet: "A summary is not printed on stdout.",
    },
    layers: {
      doNotRun: "A tool that is named in AGENT_DENY_TOOLS does not run.",
      denied: "The result of a denied call starts with DENIED.",
      othersRun: "A tool that is not named in AGENT_DENY_TOOLS still runs.",
      log: 'Each call that ran adds one line to the file AGENT_AUDIT_LOG, such as {"tool":"read","args":{"path":"a.txt"}}. A denied call adds none.',
    },
    "skill-index": {
      name: "The system prompt has the name from the frontmatter of every SKILL.md under $AGENT_HOME/skills, at any depth.",
      description:
        "The system prompt has each description as YAML reads it. After `>`, the lines are joined with spaces.",
      noBody: "The body of a skill is not sent.",
      skipBroken: "A SKILL.md without frontmatter is skipped, and so is a file with another name.",
    },
    "skill-loading": {
      body: "load_skill returns the whole body of the skill with that name, even if the body has a `---` line of its own.",
      unknown: "For an unknown name, the result lists the names of the skills that exist.",
      onDemand: "The body of an ordinary skill is sent only when the model loads that skill.",
      bootstrap: "The first request of every new session holds the body of a skill with `bootstrap: true`, once.",
      once: "Later requests, also in a resumed session, still hold the bootstrap skill's body exactly once.",
    },
    "soft-plan": {
      instructions: "The result of enter_plan_mode tells the model to write PLAN.md and then call exit_plan_mode.",
      noPlan: "Without a plan, exit_plan_mode approves nothing, and its result names PLAN.md.",
      show: "exit_plan_mode prints the content of PLAN.md for the user.",
      approved: "With AGENT_APPROVE=yes, the result of exit_plan_mode starts with APPROVED.",
      rejected: "Unless AGENT_APPROVE is yes, the result of exit_plan_mode starts with REJECTED.",
    },
    "hard-plan": {
      noWrite: "In plan mode a write is denied, even when it is in the same reply as enter_plan_mode.",
      noBash: "In plan mode bash is denied, because a command could change any file.",
      onlyThePlan: "In plan mode only PLAN.md can be written. ./PLAN.md is that file, and docs/PLAN.md is not.",
      denied: "The result of a denied call starts with DENIED.",
      read: "read still works in plan mode.",
      afterApproval: "When the plan is approved, plan mode ends and files can be written.",
      staysApproved: "A session whose plan was approved can still write files when it is resumed.",
      afterRejection: "When the plan is rejected, plan mode stays on.",
      resumed: "A session that ended in plan mode is still in plan mode when it is resumed.",
      otherSession: "Plan mode belongs to one session. Another session can write files.",
    },
    "path-rules": {
      noRights: "A rule without `::` grants no rights. Reading or writing that path, or anything in it, is DENIED.",
      readOnly: "Under a rule with `::R`, reading works and writing is DENIED.",
      writeOnly: "Under a rule with `::W`, writing works and reading is DENIED.",
      intersect:
        "A call is DENIED unless every rule over its path grants the right. An inner `::RW` gives nothing back.",
      wholeNames: "A rule covers whole names: a rule for `secrets` does not cover `secrets-old`.",
      noRule: "A path that no rule covers can be read and written.",
      bash: "When .agentignore exists, bash is DENIED, because a command could open any file.",
      ruleFile: "The model cannot write to .agentignore.",
    },
    "real-paths": {
      spelling:
        "A protected file is DENIED however its path is written: with `..`, `.` or `//`, or as an absolute path.",
      link: "A path that reaches a protected file through symbolic links is DENIED.",
      ruleIsLink: "The rule `vault-link` names a symbolic link, so the folder that it leads to is DENIED too.",
      harmless: "A path with `..` or a link is allowed when it leads to a place that no rule covers.",
      newFile: "A new file is DENIED when a link in its path leads into a protected folder.",
      ruleFile: "The model cannot write to .agentignore, even through a symbolic link.",
      dangling: "Writing to a link is DENIED when its target is protected, even if the target does not exist yet.",
    },
    remember: {
      unchanged: "The system prompt stays the same for the whole run. A new fact appears in the next run.",
      later: "The system prompt of a later run holds every fact that was saved in earlier runs.",
      once: "A fact that is saved twice appears once.",
      noKeys: "A fact that contains an API key (`sk-` and 20 or more letters or digits) is not saved.",
      noSession: "Without AGENT_SESSION, a run starts a new conversation. Only the facts carry over.",
      home: "Facts are stored under AGENT_HOME, so a run with another AGENT_HOME does not have them.",
    },
    "memory-tiers": {
      resident: "A preference is resident, so it is in the system prompt of every later run.",
      notResident: "The kinds `fact` and `task` are not sent until a search finds them.",
      search: "search_memory returns the facts that contain a word of the query, in any letter case.",
      onlyMatches: "search_memory leaves out the facts that contain no word of the query.",
      notYetExpired: "A task can still be found 6 days after it was saved. AGENT_NOW gives the time.",
      expired: "A task cannot be found 8 days after it was saved. One search does not make it last longer.",
      factsStay: "A retrieved fact does not expire.",
      notBeforeThree: "A fact that fewer than 3 searches have found stays in its tier.",
      promotedTask: "A task that 3 searches have found becomes retrieved, so it no longer expires.",
      promotedFact: "A retrieved fact becomes resident when 3 searches have found it, counted across runs.",
      oneTier: "A promotion moves a fact up by one tier, and its count starts again from 0.",
    },
    extract: {
      call: "After the answer, one more request, which offers no tools, asks the model for facts.",
      prompt: "The request for facts holds the user's prompt.",
      format: "The request for facts explains the JSON format, with the actions ADD, UPDATE and DELETE.",
      known: "The request for facts holds the text of every known fact, from every tier.",
      noToolResults:
        "The request for facts holds no tool results, because a file or web page could plant a false memory.",
      quiet: "The reply with the facts is not printed on stdout.",
      add: "ADD saves a fact, even when the JSON is inside a code fence.",
      sameRules: "ADD follows the rules of remember: the kind decides the tier, and keys and duplicates are not saved.",
      update: "UPDATE replaces the text of the old fact, which stays in its tier.",
      delete: "DELETE removes the old fact.",
      invented: "An UPDATE whose old fact does not exist is ignored.",
      survive: "If the request for facts fails, or its reply is not JSON, the program still exits with code 0.",
    },
    recall: {
      rare: (fact: string) => `One rare word counts for more than two common ones, so "${fact}" comes first.`,
      short: (fact: string) => `Among facts that have the word once, the shortest comes first: "${fact}".`,
      repeated: (fact: string) => `Among facts of one length, the one with the word twice comes first: "${fact}".`,
      three: "When more than 3 facts match, only the best 3 are sent.",
      nothingRelevant: "A fact that shares no word with the prompt is not recalled.",
      automatic:
        "The facts that best match the prompt are sent with it in a user message. Case and punctuation do not matter.",
      notCounted: "The automatic search does not count towards promotion. Only calls to search_memory do.",
      notInSystem: "Recalled facts stay out of the system prompt, so that the prompt cache keeps working.",
    },
  },
};
