/** The Chinese of `en.ts`. */
import type { MistakeKind } from "../../../../packages/agent-ignore/src/syntax/mistakes.ts";
import type { Text } from "./en.ts";

/** Gives the Chinese for one of a package's own English names. A name that is not listed stays as it is. */
const named = (names: Record<string, string>) => (name: string) => names[name] ?? name;

const outcome = named({ ok: "成功", error: "出错", denied: "被拒绝", interrupted: "被中断" });
const stopReason = named({
  done: "已完成",
  budget: "预算用完",
  interrupted: "被中断",
  waiting: "等待批准",
  error: "出错",
});

const RULE_ADVICE: Record<MistakeKind, string> = {
  "too-long": "一条规则最多 4,096 个字符。",
  "not-text": "其中有不是文本的字符，请把文件存为 UTF-8。",
  "no-path": "缺少路径。请写成 path::RWX，当前目录写作 . 。",
  "drive-letter": "这里不能用盘符。请用相对于本文件的路径，或以 / 或 ~ 开头的路径。",
  "open-quote": "请在路径末尾补上引号。",
  negation: "规则只能收回权限，不能用“!”开例外。请直接写出要保护的路径。",
  variable: "只有 ~ 和 $HOME 会展开。请写出完整路径，或在前面加 ./ 。",
  "no-separator": "路径和权限之间要用“::”分隔。如果整行都是路径，请以“::”结尾。",
  "extra-colon": "路径和权限之间只能有一个“::”。",
  "bad-rights": "权限只有 R、W、X 三种，可以任选，也可以不写。",
  "too-many-braces": "花括号最多展开成 100 个路径。",
  "dots-after-wildcard": "通配符后面不能跟“..”。",
  "likely-list-marker": "请去掉路径前面的列表符号。",
  "likely-comment": "注释要以“#”开头。",
  "likely-rights": "路径和权限之间要用“::”分隔，权限写作 R、W、X，比如 docs::RW。",
  "likely-open-brace": "花括号没有闭合。多个选项写成 *.{pem,key} 这样。",
  "likely-several-paths": "每行只写一个路径。",
  "likely-symbol": "“::”“/”等符号请用半角输入，并把文件存为 UTF-8。",
  "likely-unusual": "每行只写一个路径，权限前面加“::”，注释前面加“#”。",
};

export const zh: Text = {
  description: "一本讲 LLM Agent 原理的书，代码可以读、可以运行，也可以直接引入。",
  footer: "MIT 许可证。本项目独立于 Hermes Agent 和 Nous Research。",
  language: { name: "中文", code: "zh-CN", untranslated: "本页没有中文版，前往中文版的起始页" },
  nav: { book: "正文", loop: "Hermes 的循环", map: "对照表", try: "试一试", reference: "手册（英文）" },
  sidebar: {
    path: "学习路线",
    beyond: "路线之外",
    hermes: "对照 Hermes",
    try: "在页面里试",
    reference: "参考手册（英文）",
    packages: "包（英文）",
    api: "API（英文）",
  },
  theme: {
    outline: { label: "本页目录" },
    docFooter: { prev: "上一页", next: "下一页" },
    sidebarMenuLabel: "目录",
    returnToTopLabel: "回到顶部",
    skipToContentLabel: "跳到正文",
    darkModeSwitchLabel: "外观",
    lightModeSwitchTitle: "切换到浅色",
    darkModeSwitchTitle: "切换到深色",
    notFound: { title: "页面不存在", quote: "请检查地址，或者试试搜索。", linkLabel: "回到首页", linkText: "回到首页" },
  },
  search: {
    button: { buttonText: "搜索", buttonAriaLabel: "搜索" },
    modal: {
      displayDetails: "显示详情",
      resetButtonTitle: "清空",
      backButtonTitle: "关闭搜索",
      noResultsText: "没有找到",
      footer: { selectText: "打开", navigateText: "切换", closeText: "关闭" },
    },
  },
  loading: "加载中……",
  loadFailed: "加载失败，请刷新页面重试。",

  loop: {
    strip: "整个函数，从第一行到最后一行",
    filter: "只看一个模块",
    all: "全部",
    share: (percent) => `${percent}%`,
    stepOne: (lines) => `标出第 1 步的循环（${lines} 行）`,
    showing: (shown, all) => `共 ${all} 段，显示 ${shown} 段。`,
    lines: (count) => `查看源码（Hermes 共 ${count} 行）`,
  },

  stepper: {
    name: "单步演示",
    demo: "演示",
    scene: "场景",
    noEvents: (title) => `${title}（没有可回放的事件）`,
    back: "后退",
    next: "前进",
    nextRequest: "下一个请求",
    event: "事件",
    child: "子 Agent",
    noLoop: "这个场景没有循环，只调用一次模型。",
    noRequest: "还没有发出请求。请点“下一个请求”。",
    recorded: (command) => `录自 ${command}。模型的回复来自脚本，其余都是真实运行的结果。`,
  },
  request: {
    heading: "最近一次请求",
    legend: "由层添加",
    system: "系统提示词",
    tools: "工具",
    noTools: "没有工具",
    messages: "消息",
    isNew: "新增",
    json: "原始 JSON",
  },
  events: {
    open: (blocks, tools) => `会话开始，有 ${blocks} 段提示词、${tools} 个工具。`,
    turnStart: "这条消息开始了新的一轮。",
    turnResumed: "用户已经做出决定，等待中的这一轮继续进行。",
    request: (kept, added) => `全部消息都发给模型：${kept} 条之前发过，${added} 条是新的。`,
    text: (pieces) => `文本流式返回${pieces > 1 ? `，共 ${pieces} 个分片` : ""}。`,
    reasoning: (pieces) => `推理过程流式返回${pieces > 1 ? `，共 ${pieces} 个分片` : ""}。`,
    retry: "这次尝试失败了，接着重试。",
    usage: "统计这次模型调用的 token。",
    backgroundUsage: "统计一次不进入历史的模型调用的 token。",
    tokens: (input, cached, output) => `输入 ${input}（缓存命中 ${cached}），输出 ${output}，由脚本模型估算`,
    reply: "脚本模型的回复加入历史。",
    discard: "这个回答没有被接受，模型回去继续工作。",
    toolWaits: (tool) => `对 ${tool} 的调用正在等待批准，还没有执行。`,
    toolStart: (tool) => `开始调用 ${tool}。`,
    toolProgress: (tool) => `${tool} 报告进度。`,
    toolEnd: (tool, how) => `${tool} 调用结束：${outcome(how)}。模型会读到下面的内容。`,
    denied: (tool, layer) => `${layer} 层拒绝了 ${tool} 调用。模型会读到下面的内容。`,
    note: (origin) => `来自 ${origin} 的附注加入历史。`,
    noteWaiting: (origin) => `来自 ${origin} 的附注在等下一次模型调用。`,
    notice: "给用户的提示，模型看不到。",
    compress: (before, after) => `历史从大约 ${before} 个 token 压缩到 ${after} 个。`,
    turnEnd: (reason) => `本轮结束：${stopReason(reason)}。`,
  },

  ignore: {
    name: "AgentIgnore 试验场",
    rules: (file) => `规则（${file}）`,
    path: "路径",
    comment: "W 拿不回来",
    keeps: (rights) => (rights ? `保留 ${rights}` : "没有任何权限"),
    verbs: { R: "读", W: "写", X: "执行" },
    may: (verb) => `可以${verb}`,
    mayNot: (verb, line, right) => `不能${verb}：第 ${line} 行去掉了 ${right}`,
    matches: "匹配的规则",
    noMatch: "没有规则匹配，一切都允许。",
    line: (line) => `第 ${line} 行`,
    mistake: ({ kind, line, text, isError }) =>
      `第 ${line} 行：${isError ? `无法理解“${text}”` : `“${text}”被当作一个路径，什么也没匹配到`}。${RULE_ADVICE[kind]}`,
    limits:
      "这里没有磁盘。真正的层还会解析符号链接，让规则文件本身保持只读；" +
      "看起来写错了的规则，如果确实有文件叫这个名字，它也会接受。",
  },
};
