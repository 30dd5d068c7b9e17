/** Everything that `pnpm learn` says, in Chinese. It follows `en.ts`, and the tasks and hints are in `stages/zh/`. */
import { en } from "./en.ts";
import { quote, shellWord } from "./quoting.ts";

/** A name that ends in Latin text needs a space before the Chinese that follows it. */
function spaced(name: string): string {
  return /[\p{Script=Han}）]$/u.test(name) ? name : `${name} `;
}

export const zh: typeof en = {
  usage: `自己动手写 Agent，写一关，检查一关。不需要 API 密钥。

  pnpm learn init DIR [--lang ts|python]               创建起始项目
  pnpm learn DIR                                       显示任务，保存即检查
  pnpm learn check DIR [--stage ID] [--all] [--json]   检查；--all 失败后继续
  pnpm learn hint DIR [--stage ID]                     看提示，再问一次更详细
  pnpm learn task ID                                   查看任意一关的任务
  pnpm learn solution DIR [--stage ID] [--lang ts|python]   把参考实现写入新目录

ID 是关卡的名称或编号。`,

  unknownCommand: (name) => `没有“${name}”这个命令。`,
  oneArgument: (command) =>
    command === "task" ? "请在 `task` 后面指定一个关卡。" : "请指定一个目录。路径里有空格时要加引号。",
  unusedOption: (name) => `这个命令没有 --${name} 选项。`,
  unknownStage: (typed) => `没有“${typed}”这一关。请使用下面的名称或编号：`,
  unknownLanguage: (typed) =>
    `没有“${typed}”的起始项目，请使用 --lang ts 或 --lang python。想用其他语言，就新建目录，放入这样的 learn.json：{ "run": ["ruby", "{dir}/agent.rb"] }`,
  pythonSolutionOnly: (stage) => `Python 参考实现只有“${stage}”这一关（第 1 步的最后一关）。请去掉 --stage 或 --lang。`,
  notEmpty: (dir) => `${dir} 已存在，而且不是空目录。没有做任何改动，请换一个新目录。`,
  noConfig: (file, dir) => `${file} 不存在。请检查路径，或者新建项目：pnpm learn init ${shellWord(dir)}`,
  badConfig: (file, problem) =>
    `${file} 无法使用。\n${problem}\n正确的写法是：{ "run": ["python3", "{dir}/agent.py"] }`,
  fileError: (problem) => `${problem}\n请检查路径和权限，然后重试。`,

  starterCreated: (dir, file, typed) =>
    `已创建 ${dir}，Agent 的入口是 ${file}。\n查看第一关的任务：pnpm learn ${shellWord(typed)}`,
  solutionCreated: (dir, stage, typed) =>
    `已把写到“${stage}”这一关的参考实现放入 ${dir}。\n要检查它，请运行：pnpm learn check ${shellWord(typed)}`,
  nextSteps: (stage, typed) => `查看任务：pnpm learn task ${stage}\n查看提示：pnpm learn hint ${shellWord(typed)}`,
  taskFile: (file) => `任务文件：${file}`,
  watching: (typed) => `保存文件即可重新检查，按 Ctrl-C 退出。\n查看提示：pnpm learn hint ${shellWord(typed)}`,
  checkingAgain: "文件有改动，正在重新检查……",
  brokeEarlierStage: "之前通过的一关现在失败了，请先修好再继续。",
  finished: "全部通关。设置 OPENAI_BASE_URL、OPENAI_API_KEY 和 OPENAI_MODEL，你的 Agent 就能接上真实模型。",
  hint: (number, count) => `提示 ${number}（共 ${count} 条）`,
  moreHints: "再运行一次这条命令，可以看到更详细的提示。",
  noMoreHints: (stage) => `查看参考实现：pnpm learn solution NEW_FOLDER --stage ${stage}`,

  // The reader's program receives this, and a check must be the same in every language.
  sideReply: en.sideReply,

  report: {
    stageHeading: (number, count, step, title) => `第 ${number} 关（共 ${count} 关，属于第 ${step} 步）：${title}`,
    passed: (passed, count) => `已通过 ${passed} 关，共 ${count} 关`,
    started: "程序的启动参数：",
    sent: (number) => `脚本模型在第 ${number} 个请求里收到：`,
    expected: "预期：",
    happened: "实际：",
    none: "（无）",
    moreMessages: (count) => `……省略 ${count} 条……`,
    leftChildren: "程序退出时还留下了运行中的进程，检查器已将其终止。启动子进程后，请等它结束。",
  },

  evidence: {
    output: "输出（stdout 和 stderr）",
    home: "AGENT_HOME 下的某个文件",
    firstRole: "第一条消息的 role",
    lastRole: "最后一条消息的 role",
    summarized: "最后一个请求（连同生成其中摘要所用的消息）",
    file: (path) => `文件 ${path}`,
    request: (number) => `第 ${number} 个请求`,
    system: (number) => `第 ${number} 个请求的系统提示词`,
    user: (number) => `第 ${number} 个请求的 user 消息`,
    assistant: (number) => `第 ${number} 个请求的 assistant 消息`,
    result: (tool, args) => `${tool} ${args} 的结果`,
  },

  happened: {
    missing: (name) => `${spaced(name)}不存在。`,
    exists: (name) => `${spaced(name)}被写入了。`,
    is: (name, text) => `${spaced(name)}是 ${quote(text)}。`,
    differs: (name, text, wanted) => `${spaced(name)}是 ${quote(text)}，但应该是 ${quote(wanted)}。`,
    lacks: (name, part, text) => `${spaced(name)}里没有 ${quote(part)}，其内容是 ${quote(text)}。`,
    contains: (name, part) => `${spaced(name)}里出现了 ${quote(part)}。`,
    count: (name, part, count) => `${spaced(name)}里，${quote(part)} 出现了 ${count} 次。`,
    toolsOffered: (names) => (names.length > 0 ? `请求只提供了 ${names.join("、")}。` : "所有请求都没有提供工具。"),
    noParameter: (name) => `工具的 "parameters.properties" 里没有 "${name}"。`,
    notStarted: (command) => `这条命令无法启动：${command}`,
    hung: (seconds) =>
      `程序连续 ${seconds} 秒既没有调用模型也没有退出，或者总共运行了 ${seconds * 4} 秒，已被终止。请检查有没有死循环、定时器或未关闭的连接。如果只是启动慢，请调大 learn.json 里的 "timeoutSeconds"。`,
    flooded: (limit) => `程序的输出超过 ${limit} 个字符，已被终止。请检查是不是在循环里不停打印。`,
    tooManyRequests: (limit) => `程序发出的请求超过 ${limit} 个，已被终止。`,
    exitCode: (code) => (typeof code === "number" ? `程序的退出码是 ${code}。` : `程序被信号 ${code} 终止。`),
    noRequest: '程序没有向这个地址发请求就退出了。请求体必须是带 "messages" 列表的 JSON，否则不算。',
    refused: (reason) => `脚本模型拒绝了请求，真实的服务商也会拒绝：${reason}`,
    stoppedEarly: (requests) => `程序发完对话的第 ${requests} 个请求就停了。`,
    callsWithTools: (count) => `允许使用工具的模型调用有 ${count} 次。`,
    attempts: (count) => `共尝试了 ${count} 次。如果你用了 SDK，注意它可能会自行重试。`,
    waited: (waits) => `程序等待了 ${waits.join("、")} 毫秒。`,
    size: (request, size) => `第 ${request} 个请求的消息共有 ${size} 个字符。`,
    noSideCall: "程序没有发出不带工具的请求。",
  },

  expected: {
    starts: 'learn.json 里 "run" 的命令能启动你的程序。命令在别的目录下运行，所以路径里要用 {dir}。',
    ends: "模型给出回答后，程序退出。",
    callsModel: "程序向 $OPENAI_BASE_URL/chat/completions 发送 POST 请求。",
    offersTools: '对话中的请求在 "tools" 里列出你的工具。',
    validHistory:
      "每个请求都合法：assistant 消息里有几个工具调用，后面就紧跟几条对应的 tool 消息；调用的 arguments 是字符串，内容为 JSON 对象。",
    exitsWithZero: "程序打印回答，退出码为 0。",
    goesOn: "程序执行每个工具调用，然后再次调用模型，直到回复里没有工具调用为止。",
    printsAnswer: "模型最后一条回复的文本打印到 stdout。",
    toolOffered: (name, parameters) =>
      `请求提供名为 ${name} 的工具${parameters.length > 0 ? `，参数为 ${parameters.join(" 和 ")}` : ""}。`,
  },

  checks: {
    "model-call": {
      prompt: "提示词（程序的最后一个参数）放在 user 消息里发送。",
      model: '请求的 "model" 等于 OPENAI_MODEL 的值。',
      key: 'Authorization 请求头是 "Bearer " 加上 OPENAI_API_KEY 的值。',
      textOnly: "只打印回复的文本，不打印整个 JSON 响应。调试信息请写到 stderr。",
    },
    "tool-call": {
      content: "tool 消息里是模型要读的那个文件的内容。",
      wholeHistory: "第二个请求要再带上用户的提示词，因为模型不记得上一次调用。",
    },
    loop: {
      everyCall: "每条回复里的每个调用都要执行，结果带上对应调用的 id 发回。",
      wholeHistory: "每个请求都带上目前为止的完整对话，包括之前所有的工具结果。",
    },
    tools: {
      write: "write 按 UTF-8 原样保存内容，并创建缺少的目录。",
      replace: "文件已存在时，write 替换它的全部内容。",
      stdout: "bash 在工作目录下用 shell 执行命令，并返回 stdout。",
      failedCommand: "命令失败时，结果里有 stderr 和退出码，循环继续。",
      errorAsResult: "read 失败时，结果是一条带文件名的错误信息，循环继续。",
      order: "同一条回复里的调用按顺序执行。这里先由 bash 创建文件，再由 read 读取。",
      key: "命令的环境变量里没有 OPENAI_API_KEY，这样模型就读不到你的密钥。",
    },
    "system-prompt": {
      first: "每个请求的第一条消息都是系统提示词。",
      folder: "系统提示词里有工作目录的绝对路径。",
      agentsFile: "系统提示词里有工作目录下 AGENTS.md 的内容。",
      unchanged: "整次运行中系统提示词保持不变，即使 AGENTS.md 变了也一样。",
    },
    budget: {
      count: (budget) => `AGENT_MAX_CALLS=${budget} 时，允许使用工具的模型调用恰好有 ${budget} 次。`,
      lastCall: "预算用完后再调用最后一次：带上完整对话，不允许使用工具。",
      wrapUp: "最后一次调用以一条 user 消息结尾，请模型收尾。",
      ignoreCalls: "即使最后一条回复仍然调用工具，也不执行，只打印这条回复的文本。",
    },
    retries: {
      retry: "服务商返回 429 或 5xx 时要重试，每次模型调用最多尝试 5 次。",
      retryAfter: '收到带 "Retry-After: 1" 的 429 后，程序等待 1 秒。',
      fiveAttempts: "服务商一直返回 500 时，程序恰好尝试 5 次。",
      backoff: "AGENT_RETRY_MS=60 时，各次尝试之间大约等待 60、120、240、480 毫秒。",
      permanent: (status) => `${status} 不重试，因为同样的请求还会被拒绝。`,
      connection: "响应传到一半连接断开时，重新发送请求。",
      giveUp: "放弃时，程序把错误打印到 stderr，并以非 0 的退出码退出。",
    },
    streaming: {
      askForStream: '请求里有 "stream": true。',
      fragments: "两个 write 调用的片段交错到达。按 index 拼好后，两个调用都要执行。",
      printAtOnce: "文本一到就打印，并刷新缓冲区。这项检查发出开头几个词后，会让流一直开着。",
      noFinishReason: "流结束时没有 finish_reason，说明被截断了，其中的工具调用不能执行。",
      retryCut: "流结束时没有 finish_reason，或者连接断开，都要重新发送请求。",
      dropPartial: "被截断的回复，其文本不加入对话。",
    },
    "bad-calls": {
      unknownTool: "调用了不存在的工具时，结果里列出现有的工具。",
      badArgument: "参数缺失或类型不对时，结果里写出这个参数的名字。",
      doNotRun: "参数缺失或有误的调用不执行。",
      brokenJson: "参数无法解析时，结果里说明它不是合法的 JSON。",
      replaceBrokenJson: '每个有误的调用都有结果；不是 JSON 的参数，发回时换成 "{}"。',
      keepSmall: "不超过 5,000 个字符的结果完整发送。",
      shorten: "任何工具结果都不超过 10,000 个字符，你加的说明也算在内。",
      bothEnds: "截短的结果保留开头和结尾。",
    },
    sessions: {
      resume: "用同一个 AGENT_SESSION 再次运行时，先发之前的消息（只发一遍），再发新的提示词。",
      answerToo: "保存的会话里有模型的最终回答。",
      systemPrompt: "恢复的会话同样以系统提示词开头。",
      noSession: "没有设置 AGENT_SESSION 时，每次运行都是新对话。",
      separate: "名称不同的会话看不到彼此的消息。",
      saveAtOnce: "每条消息一加入就保存。这项检查在第一次运行的工具调用中途杀掉了程序。",
      openCall: "先保存回复，再执行其中的工具。崩溃后，给没有结果的调用补上结果。",
      doNotRepeat: "被中断的调用不再执行，因为它可能已经生效。",
    },
    compression: {
      limit: (limit) => `系统提示词之后的消息，加起来始终不超过 ${limit} 个字符。`,
      keepPrompt: "每个请求都一字不差地保留用户的提示词。",
      keepNewest: "最新的回复和它的工具结果完整保留。",
      notTooEarly: "对话远没到上限时不压缩。",
      summarize: "用一个不带工具的请求，让模型为较早的消息写摘要。",
      useSummary: "用模型写的摘要替换较早的消息。",
      loseNothing: "要移除的每条消息（包括之前的摘要）都放进生成新摘要的请求里。",
      quiet: "摘要不打印到 stdout。",
    },
    layers: {
      doNotRun: "AGENT_DENY_TOOLS 里列出的工具不执行。",
      denied: "被拒绝的调用，结果以 DENIED 开头。",
      othersRun: "AGENT_DENY_TOOLS 里没有列出的工具照常执行。",
      log: '每执行一个调用，就向 AGENT_AUDIT_LOG 文件追加一行，例如 {"tool":"read","args":{"path":"a.txt"}}。被拒绝的调用不记录。',
    },
    "skill-index": {
      name: "$AGENT_HOME/skills 下任意深度的每个 SKILL.md，其 frontmatter 里的 name 都出现在系统提示词里。",
      description: "系统提示词里有按 YAML 解析出的每个 description。`>` 后面的各行用空格连接。",
      noBody: "不发送技能的正文。",
      skipBroken: "跳过没有 frontmatter 的 SKILL.md，也跳过其他名字的文件。",
    },
    "skill-loading": {
      body: "load_skill 返回同名技能的完整正文，即使正文里也有 `---` 行。",
      unknown: "名称不存在时，结果里列出现有技能的名称。",
      onDemand: "普通技能的正文只在模型加载它时才发送。",
      bootstrap: "每个新会话的第一个请求里，带 `bootstrap: true` 的技能正文恰好出现一次。",
      once: "之后的请求里，引导技能的正文仍然恰好出现一次，恢复会话后也一样。",
    },
    "soft-plan": {
      instructions: "enter_plan_mode 的结果告诉模型：先写 PLAN.md，再调用 exit_plan_mode。",
      noPlan: "没有计划时，exit_plan_mode 不予批准，结果里提到 PLAN.md。",
      show: "exit_plan_mode 把 PLAN.md 的内容打印给用户。",
      approved: "AGENT_APPROVE=yes 时，exit_plan_mode 的结果以 APPROVED 开头。",
      rejected: "只要 AGENT_APPROVE 不是 yes，exit_plan_mode 的结果就以 REJECTED 开头。",
    },
    "hard-plan": {
      noWrite: "Plan Mode 下拒绝 write，即使它和 enter_plan_mode 在同一条回复里。",
      noBash: "Plan Mode 下拒绝 bash，因为命令可能改动任何文件。",
      onlyThePlan: "Plan Mode 下只能写 PLAN.md。./PLAN.md 是这个文件，docs/PLAN.md 不是。",
      denied: "被拒绝的调用，结果以 DENIED 开头。",
      read: "Plan Mode 下 read 照常可用。",
      afterApproval: "计划获批后，Plan Mode 结束，可以写文件。",
      staysApproved: "计划已获批的会话，恢复后仍然可以写文件。",
      afterRejection: "计划被驳回后，仍然处于 Plan Mode。",
      resumed: "会话结束时处于 Plan Mode，恢复后就仍然处于 Plan Mode。",
      otherSession: "Plan Mode 只属于一个会话，别的会话可以写文件。",
    },
    "path-rules": {
      noRights: "不带 `::` 的规则不给任何权限。读写这个路径或其中的任何内容，结果都是 DENIED。",
      readOnly: "规则带 `::R` 时可以读，写的结果是 DENIED。",
      writeOnly: "规则带 `::W` 时可以写，读的结果是 DENIED。",
      intersect: "覆盖该路径的规则只要有一条不给权限，结果就是 DENIED。内层的 `::RW` 不能把权限加回来。",
      wholeNames: "规则按完整名称匹配：`secrets` 不覆盖 `secrets-old`。",
      noRule: "没有规则覆盖的路径可读可写。",
      bash: "存在 .agentignore 时，bash 的结果是 DENIED，因为命令可能打开任何文件。",
      ruleFile: "模型不能写 .agentignore。",
    },
    "real-paths": {
      spelling: "受保护的文件，不论路径里带 `..`、`.`、`//`，还是写成绝对路径，结果都是 DENIED。",
      link: "经符号链接到达受保护文件的路径，结果是 DENIED。",
      ruleIsLink: "规则 `vault-link` 写的是符号链接，所以访问它指向的目录，结果也是 DENIED。",
      harmless: "带 `..` 或链接的路径，只要最终位置没有规则覆盖，就允许访问。",
      newFile: "新文件的路径里有链接指向受保护的目录时，结果是 DENIED。",
      ruleFile: "模型不能写 .agentignore，通过符号链接也不行。",
      dangling: "链接的目标受保护时，即使目标还不存在，写这个链接的结果也是 DENIED。",
    },
    remember: {
      unchanged: "整次运行中系统提示词保持不变，新的事实到下次运行才出现。",
      later: "之前各次运行保存的所有事实，都出现在之后运行的系统提示词里。",
      once: "保存了两次的事实只出现一次。",
      noKeys: "含有 API 密钥（`sk-` 后跟至少 20 个字母或数字）的事实不保存。",
      noSession: "没有设置 AGENT_SESSION 时，每次运行都是新对话，只有事实会延续。",
      home: "事实存放在 AGENT_HOME 下，换一个 AGENT_HOME 运行就看不到。",
    },
    "memory-tiers": {
      resident: "preference 属于常驻层级，之后每次运行的系统提示词里都有它。",
      notResident: "`fact` 和 `task` 两类事实，被搜索到之前不发送。",
      search: "search_memory 返回含有任一查询词的事实，不区分大小写。",
      onlyMatches: "search_memory 不返回不含任何查询词的事实。",
      notYetExpired: "task 保存 6 天后仍然搜得到。当前时间以 AGENT_NOW 为准。",
      expired: "task 保存 8 天后就搜不到了。被搜到一次不会延长期限。",
      factsStay: "检索层级的事实不会过期。",
      notBeforeThree: "被搜到不足 3 次的事实留在原来的层级。",
      promotedTask: "被搜到 3 次的 task 晋升到检索层级，从此不再过期。",
      promotedFact: "检索层级的事实被搜到 3 次后晋升为常驻，次数跨运行累计。",
      oneTier: "每次只晋升一级，晋升后从 0 重新计数。",
    },
    extract: {
      call: "回答之后再发一个不带工具的请求，让模型抽取事实。",
      prompt: "抽取请求里有用户的提示词。",
      format: "抽取请求说明了 JSON 格式，以及 ADD、UPDATE、DELETE 三种操作。",
      known: "抽取请求里有所有层级的每一条已知事实。",
      noToolResults: "抽取请求里没有工具结果，因为文件或网页可能借此植入虚假记忆。",
      quiet: "抽取请求的回复不打印到 stdout。",
      add: "ADD 保存一条事实，JSON 包在代码块里时也一样。",
      sameRules: "ADD 遵守 remember 的规则：kind 决定层级，密钥和重复内容不保存。",
      update: "UPDATE 替换旧事实的文本，层级不变。",
      delete: "DELETE 删除旧事实。",
      invented: "UPDATE 所指的旧事实不存在时，忽略这一项。",
      survive: "抽取请求失败，或者回复不是 JSON 时，程序的退出码仍然是 0。",
    },
    recall: {
      rare: (fact) => `一个罕见词比两个常见词更重要，所以 "${fact}" 排第一。`,
      short: (fact) => `查询词都只出现一次时，最短的事实排第一："${fact}"。`,
      repeated: (fact) => `长度相同时，查询词出现两次的事实排第一："${fact}"。`,
      three: "匹配的事实超过 3 条时，只发送最好的 3 条。",
      nothingRelevant: "与提示词没有任何相同词语的事实不会被召回。",
      automatic: "与提示词最匹配的事实放在 user 消息里一起发送。大小写和标点不影响匹配。",
      notCounted: "自动搜索不计入晋升次数，只有调用 search_memory 才算。",
      notInSystem: "召回的事实不放进系统提示词，以免提示词缓存失效。",
    },
  },
};
