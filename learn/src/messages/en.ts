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
  pnpm learn score DIR [--task NAME] [--timeout SECONDS]    run ten coding tasks on your agent, with your own key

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
  brokeEarlierStage: "An earlier stage fails. Make it pass before you go on.",
  finished: (typed: string) =>
    `Every stage passes. To see how your agent does on ten coding tasks, set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL for a real model.\nThen run: pnpm learn score ${shellWord(typed)}`,
  hint: (number: number, count: number) => `Hint ${number} of ${count}`,
  moreHints: "Run this command again for a stronger hint.",
  noMoreHints: (stage: string) => `To read our solution, run: pnpm learn solution NEW_FOLDER --stage ${stage}`,

  realModel: {
    choose:
      "Your agent is ready for a real model. Set these three variables for any provider that has the Chat Completions API. The values here are for Ollama on your own machine, after `ollama pull qwen3`:",
    variables: "export OPENAI_BASE_URL=http://localhost:11434/v1 OPENAI_API_KEY=none OPENAI_MODEL=qwen3",
    tools: "Then run this. It starts in a new, empty folder, because your agent does not yet ask before a command.",
    firstMessage: "Write a short poem to poem.txt, and count its words with wc.",
    approval: "Then go to a project whose work is committed to git, and start a conversation. Ctrl-D ends it.",
  },

  score: {
    noModel: (names: string[]) =>
      `This command needs a real model, and these variables are not set: ${names.join(", ")}. For Ollama on your own machine:\nexport OPENAI_BASE_URL=http://localhost:11434/v1 OPENAI_API_KEY=none OPENAI_MODEL=qwen3`,
    badTimeout: (typed: string) => `--timeout is "${typed}". Use a whole number of seconds, such as 600.`,
    starting: (model: string) =>
      `Your agent will attempt each task in a scratch folder, on ${model}. The model's commands run without a question and with your rights, and you pay for its tokens. Press Ctrl-C to stop.\n`,
  },

  /** The slips that `likely-mistake.ts` recognises. */
  likely: {
    replyNotAdded:
      "The model's reply was not added to the messages. Add the assistant message, with its tool_calls, before the tool results.",
    notParsed:
      "The call's arguments were not parsed. `arguments` is a string that holds JSON, so it needs JSON.parse or json.loads.",
    notAwaited:
      "A tool's result is not text. If the tool is async, `await` it. If it returns bytes or an object, turn that into a string.",
    resultNotAdded:
      "A tool call has no result. Add one tool message for each call, and `await` them all before the next request. forEach does not wait.",
  },

  /** What the scripted model says to a request that is not part of the conversation. */
  sideReply: "(The scripted model has nothing to say to a request without tools.)",

  report: {
    stageHeading: (number: number, count: number, place: string, title: string) =>
      `Stage ${number} of ${count} (${place}): ${title}`,
    passed: (passed: number, count: number) => `${passed} of ${count} stages passed`,
    started: "Your program was started with:",
    sent: (number: number) => `The scripted model was sent this in request ${number}:`,
    expected: "Expected:",
    happened: "What happened:",
    none: "(none)",
    moreMessages: (count: number) => `… ${count} more …`,
    leftChildren:
      "Your program left a process running when it ended, so we stopped it. Stop or wait for each process that you start.",
    step: (step: number) => `step ${step}`,
    beyondThePath: "beyond the seven steps",
    likely: "The likely mistake:",
    calls: "The scripted model's last tool calls:",
    typed: "These lines were typed on stdin:",
    notSet: (name: string) => `(no ${name})`,
    wasStopped:
      'The program seemed to hang, so we stopped it. If it is only slow, raise "timeoutSeconds" in learn.json.',
    noArgument: "(no argument)",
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
    lastMessage: "The last message",
    instruction: "The request for a summary, without the conversation,",
    description: (tool: string) => `The description of ${tool}`,
    status: "The HTTP status",
    streamed: "The text of the events",
    lastEvent: "The type of the last event",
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
    sideCalls: (count: number) => `Requests without tools: ${count}. Only the parent's turn should send one.`,
    calledModel: "It went on, and called the model.",
    calledAgain: "It called the model again.",
    stillRunning: "It kept running.",
    stillBeating: "A process that the command started kept writing to beats.txt.",
    noAddress: "No such address arrived on stdout. If you print one, flush it: output to a pipe is buffered.",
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
    printsOnce: "The answer is printed on stdout once.",
    readsLines:
      "With no argument, the program sends each line of stdin to the model at once, without waiting for stdin to end. The stage `conversation` adds this.",
    described: (name: string) =>
      `The description of ${name} says in a few words what it does. The model cannot see your code, so this is all that it knows about the tool.`,
  },

  /** What each stage expects. */
  checks: {
    "model-call": {
      prompt: "The program's last argument is sent in a user message.",
      model: 'The request\'s "model" is the value of OPENAI_MODEL.',
      key: 'The Authorization header is "Bearer ", followed by the value of OPENAI_API_KEY.',
      textOnly: "The text of the reply is printed, and not the whole JSON response. Use stderr for debugging.",
    },
    "tool-call": {
      content: "The tool message holds the content of the file that the model asked for.",
      wholeHistory: "The second request repeats the user's message, because the model remembers nothing between calls.",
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
      confirm: "The result of write confirms it. With an empty result, the model cannot tell whether the call worked.",
    },
    "system-prompt": {
      first: "The first message of each request is the system prompt.",
      folder: "The system prompt holds the absolute path of the working directory.",
      agentsFile: "The system prompt holds the text of AGENTS.md from the working directory.",
      unchanged: "The system prompt stays the same for the whole run, even when AGENTS.md changes.",
      role: "The system prompt has some words of yours. With a bare path, the model knows neither its job nor what the path is.",
    },
    budget: {
      count: (budget: number) => `With AGENT_MAX_CALLS=${budget}, exactly that many model calls allow tools.`,
      lastCall: "When the budget is spent, one last call sends the whole conversation and allows no tools.",
      wrapUp: "The last call ends with a user message that asks the model to wrap up.",
      ignoreCalls: "If the last reply calls tools anyway, they are not run, and the text of that reply is printed.",
      wrapUpWords:
        "The last message asks in words for a wrap-up. Otherwise the model does not know why its tools are gone, or what you want.",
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
      reasoning:
        "The pieces of reasoning_content are joined, and sent back with the reply that they belong to. DeepSeek requires this.",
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
      resume: "A second run with the same AGENT_SESSION sends the earlier messages once, and then the new message.",
      answerToo: "The saved session includes the model's final answer.",
      systemPrompt: "A resumed session starts with the system prompt too.",
      noSession: "Without AGENT_SESSION, each run starts a new conversation.",
      separate: "Sessions with different names do not see each other's messages.",
      saveAtOnce: "Each message is saved when it is added. In this check, the first run was killed during a tool call.",
      openCall: "The reply is saved before its tools run. After a crash, a call without a result is given one.",
      doNotRepeat: "A call that was interrupted is not run again, because it may already have done its work.",
      sayInterrupted:
        'The result of an interrupted call says what happened. From a bare "ok", the model would conclude that the call had worked.',
      defaultHome: "Without AGENT_HOME, sessions are saved in a folder under the user's home folder.",
    },
    compression: {
      limit: (limit: number) => `The messages after the system prompt never hold more than ${limit} characters.`,
      keepPrompt: "The user's message stays in every request, word for word.",
      keepNewest: "The newest reply and its tool results are kept whole.",
      notTooEarly: "Nothing is compressed while the conversation is well under the limit.",
      summarize: "The model is asked for a summary of the older messages, in a request that offers no tools.",
      useSummary: "The summary that the model wrote takes the place of the older messages.",
      loseNothing:
        "Every message that is removed, including an earlier summary, is sent in the request for the new summary.",
      quiet: "A summary is not printed on stdout.",
      instruction:
        "The request asks in words for a summary. Given only the old messages, a model continues them and does not summarize.",
    },
    layers: {
      doNotRun: "A tool that is named in AGENT_DENY_TOOLS does not run.",
      denied: "The result of a denied call starts with DENIED.",
      othersRun: "A tool that is not named in AGENT_DENY_TOOLS still runs.",
      log: 'Each call that ran adds one line to the file AGENT_AUDIT_LOG, such as {"tool":"read","args":{"path":"a.txt"}}. A denied call adds none.',
      wholeNames: "AGENT_DENY_TOOLS holds whole names. Neither read_all nor rea denies read.",
    },
    conversation: {
      answerAtOnce: "A line is answered as soon as it arrives, while stdin is still open.",
      nextLine: "After an answer, the next line that is not empty is the next message.",
      history: "Each turn sends the messages of the earlier turns too.",
      budget: "Each turn has the whole budget. Here two turns make 2 model calls each, with AGENT_MAX_CALLS=2.",
      ends: "The program exits when stdin ends.",
      afterError: "When a turn fails, the error is printed on stderr, and the conversation goes on with the next line.",
      ctrlC:
        "Ctrl-C (SIGINT) stops the reply that is streaming. The request is not retried, and the next line starts a new turn.",
    },
    "code-tools": {
      edit: "edit replaces `old` with `new`. Both are plain text, not patterns, and the rest of the file stays as it was.",
      lineEndings: 'edit keeps the \\r\\n line endings of a file. In Python, open the file with newline="".',
      noGuess: "edit changes nothing if `old` is empty, is not in the file, or is there more than once.",
      explain: "When edit changes nothing, its result says why, so that the model can correct the call.",
      page: (offset: number) =>
        `With offset ${offset} and limit 3, read returns lines ${offset} to ${offset + 2} and no others. The first line is 1.`,
      lineCount:
        "A page also says how many lines the whole file has. A newline at the end of the file does not start a line.",
      search: "search returns each line that contains the plain text, as path:number:line.",
      skip: "search leaves out the lines that do not match, node_modules, and the names that start with a dot.",
      folder: "With `path`, search looks only in that folder.",
      nothing: "When no line matches, the result says so. An empty result looks like a tool that is broken.",
    },
    "time-limit": {
      stop: "With AGENT_COMMAND_SECONDS=1, a command is stopped after 1 second. Its result holds what it had printed.",
      say: 'The result of a command that ran too long contains the words "time limit".',
      children: "Stopping a command also stops the processes that it started.",
      noStdin: "A command gets an empty stdin, so `cat` ends at once and cannot take the user's next line.",
      ctrlC: "Ctrl-C stops the running command, with the processes that it started. The next line starts a new turn.",
      everyResult: "After Ctrl-C, the remaining calls of the reply do not run, but every call gets a result.",
    },
    approval: {
      yes: "The program reads one line for each question, and runs the command when that line is `y`.",
      no: "After `n` or an empty line, the command does not run, and its result starts with DENIED.",
      show: "The question shows the command.",
      ordinary: "The ordinary files of the project are read and written without a question.",
      search:
        "A search of the working directory needs no question, although its relative path may be written as a dot.",
      outside:
        "The user is asked about a path outside the project, and about one with a name that starts with a dot. Here the answers are `n`.",
      askLast:
        "The user is not asked about a call that AGENT_DENY_TOOLS denies, so the last `y` answers the next question.",
      nobody: "When stdin has ended and AGENT_APPROVE is not set, the answer is no, so the result starts with DENIED.",
      variable: "With AGENT_APPROVE=yes, a command runs without a question.",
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
      byName: "A skill whose name starts with `using-` is a bootstrap skill too.",
    },
    "soft-plan": {
      instructions: "The result of enter_plan_mode tells the model to write PLAN.md and then call exit_plan_mode.",
      noPlan: "Without a plan, exit_plan_mode approves nothing, and its result names PLAN.md.",
      show: "exit_plan_mode prints the content of PLAN.md for the user.",
      approved: "After the answer `y`, or with AGENT_APPROVE=yes, the result of exit_plan_mode starts with APPROVED.",
      rejected: "After any other answer, or none, the result of exit_plan_mode starts with REJECTED.",
      holdBack:
        "The result of enter_plan_mode explains plan mode in words. The two names alone do not tell the model to change nothing.",
    },
    "hard-plan": {
      noWrite: "In plan mode write and edit are denied, even in the same reply as enter_plan_mode.",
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
      readOnly: "Under a rule with `::RX` and a comment after it, reading works and writing is DENIED.",
      writeOnly: "Under a rule with `::W`, writing works and reading is DENIED.",
      intersect:
        "A call is DENIED unless every rule over its path grants the right. An inner `::RW` gives nothing back.",
      wholeNames: "A rule covers whole names: a rule for `secrets` does not cover `secrets-old`.",
      noRule: "A path that no rule covers can be read and written.",
      bash: "When .agentignore exists, the user is asked about each command, even with AGENT_APPROVE=yes. Here the answer is `n`.",
      ruleFile: "The model cannot write to .agentignore.",
      askOnce: "The user is asked once about each command, and after `y` it runs.",
      anyFolder: "The rule `**/name` covers that name in every folder, the top one included.",
      search: "search leaves out the files that may not be read, and still finds the others.",
      edit: "edit needs the rights R and W. Without them it is DENIED.",
      notUnderstood: (rule: string) =>
        `The rule ${rule} is not understood. So the program prints it on stderr, and exits with a code other than 0 before any model call.`,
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
      dotsAfterLink:
        "The guard judges the same file that the tool opens, also when `..` follows a link or a missing folder.",
      search: "search does not show a protected file through a symbolic link.",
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
      prompt: "The request for facts holds the user's message.",
      format:
        "The request for facts explains the JSON format: facts, action, text and old, and ADD, UPDATE and DELETE. The model cannot guess it.",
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
      nothingRelevant: "A fact that shares no word with the user's message is not recalled.",
      automatic:
        "The facts that best match the user's message are sent with it, in a user message. Case and punctuation do not matter.",
      notCounted: "The automatic search does not count towards promotion. Only calls to search_memory do.",
      notInSystem: "Recalled facts stay out of the system prompt, so that the prompt cache keeps working.",
      saturates: (fact: string) =>
        `With k1 = 1.2, six repeats of one word count for less than both words of the query, so "${fact}" comes first.`,
      partOfLength: (fact: string) => `With b = 0.75, twice in five words beats once in two, so "${fact}" comes first.`,
      logarithm: (fact: string) =>
        `idf is a logarithm, so two words that are each in 3 facts beat one that is in 1. "${fact}" comes first.`,
    },
    subagent: {
      task: "delegate starts a new conversation, with a system prompt that names the working directory, and the task as its user message.",
      clean: "The subagent sees none of the parent's messages.",
      tools: "The subagent can use the file tools.",
      noGrandchild: "The subagent is not offered delegate.",
      budget:
        "The subagent has a budget of its own. With AGENT_MAX_CALLS=3, the parent makes 3 model calls here, and the subagent 2.",
      answer: "The subagent's answer is the result of delegate, and the parent goes on with its own conversation.",
      onlyTheAnswer: "The subagent's other messages enter neither the parent's history nor its saved session.",
      quiet: "The subagent's text is not printed on stdout.",
      noMemory: "No facts are extracted from the subagent's task, because the user did not write it.",
      guards: "The parent's path rules and approval question apply to the subagent's calls.",
      planMode: "While the parent is in plan mode, delegate runs, but the subagent cannot write files.",
    },
    mcp: {
      handshake:
        "The program starts each server in $AGENT_HOME/mcp.json, sends initialize and notifications/initialized, and asks for its tools. It flushes each line that it sends. Only the line with a request's id is its response.",
      offer: (server: string) =>
        `The server's tool lookup is offered as mcp__${server}__lookup, with the server's description.`,
      result: "A call is sent to the server as tools/call, and its result is the text of the response.",
      env: 'The result joins every part of the content. The server gets the variables under "env", and not OPENAI_API_KEY.',
      ask: "The user is asked before each call to a server. After `n`, the call is not sent.",
      stop: "The program stops its servers and exits when stdin has ended.",
    },
    "mcp-failures": {
      skip: "A server that cannot be started, or that exits at once, is named on stderr and skipped. The other servers still work.",
      isError: 'For a result with "isError": true, the tool\'s result starts with Error and holds the text.',
      error: 'For a response with "error", the tool\'s result starts with Error and holds its message.',
      crash:
        "When a server exits, the call that waits for it, and each later call, get a result that starts with Error at once.",
    },
    "typed-answer": {
      otherTools: "The other tools still work.",
      notForced: 'The call to final_answer is not forced with "tool_choice", because several providers refuse that.',
      remind: "After a reply with no tool call, a user message asks the model to call final_answer.",
      validate:
        "When a field is missing or has the wrong type, the result of final_answer names that field, and the turn goes on.",
      ends: "A valid final_answer ends the turn, and the program exits with code 0.",
      print: (json: string) => `stdout holds the value as JSON, and nothing else: ${json}`,
      giveUp:
        "If the model ignores one reminder, the program prints nothing on stdout, and exits with a code other than 0.",
    },
    "skill-writing": {
      name: "A name such as ../outside is refused without a question.",
      ask: "The user is asked once about each valid skill, even with AGENT_APPROVE=yes. After `n`, nothing is saved, and the result starts with DENIED.",
      show: "The user is shown the whole body.",
      save: "After `y`, the skill is saved as $AGENT_HOME/skills/<name>/SKILL.md.",
      later: "The next run lists the skill and can load it, even if its description holds a colon, quotes and #.",
      keep: "A skill that exists is never replaced.",
    },
    evaluation: {
      run: "With AGENT_EVAL, the program runs the agent once on the prompt of each task in that folder.",
      fresh: "Each task starts with no history and no memory from the tasks before it.",
      copy: "The agent works in a copy of project/, so the task's own files do not change.",
      pass: "A task passes when its check exits with 0 in the copy, whatever the model says.",
      words: "A task fails when its check fails, even if the model says that it is done.",
      judge: "The files of judge/ are copied in after the agent has finished, so rewriting the test does not help.",
      score: "The last line of stdout is the score, which here is 1/3.",
    },
    http: {
      listen:
        "With AGENT_PORT=0, the program listens on a free port, and prints a line with http://127.0.0.1:<port> on stdout.",
      noToken: "Without AGENT_TOKEN, the server does not start, and the exit code is not 0.",
      token: "A request with the wrong token gets 401.",
      badBody: 'A body that is not JSON, or that lacks "message", gets 400.',
      events:
        'POST /chat answers 200 with server-sent events: the model\'s text in "text" events, and then a "done" event.',
      atOnce: "Text is sent as it arrives. In this check the model's stream stays open after the first words.",
      noQuestions: "The server never asks on stdin. Without AGENT_APPROVE=yes, a command is denied.",
      busy: "A second request for a session that is in the middle of a turn gets 409.",
      sessions: "Each session has its own history, and does not wait for another session's turn.",
      disconnect: "When the client disconnects, its turn stops, and the session accepts the next message.",
      error: 'A turn that fails ends with an "error" event, and the server keeps running.',
    },
  },
};
