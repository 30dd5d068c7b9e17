/** The Chinese of `en.ts`. */
import type { Text } from "./en.ts";

export const zh: Text = {
  excerpt: {
    lines: (first, last) => (first === last ? `第 ${first} 行` : `第 ${first}–${last} 行`),
    caption: (file, lines) => `${file}，${lines}`,
  },
  learn: {
    solution: (file, stage) => `\`pnpm learn\` 参考实现中的 ${file}，截至${stage}`,
    stage: (number, title) => `第 ${number} 关：${title}`,
    listed: (stage, id) => `${stage}（${id}）`,
  },
  compare: {
    hermes: (version, file, lines) => `对照 Hermes ${version} 的 ${file}，${lines}。`,
    columns: ["对应", "我们的代码", "Hermes 中的位置"],
    list: (items) => items.join("、"),
  },
  hermes: {
    licence: (version, copyright) => `Hermes Agent ${version}。${copyright}。MIT 许可证。`,
    absent: "构建本站时没有取到 Hermes 的源码，请点链接阅读。",
  },
  loop: {
    columns: ["模块", "行数", "占比"],
    leftOut: "未采用",
    inHermes: (lines) => `Hermes ${lines}`,
    ours: (link) => `我们的实现：${link}`,
    stepOne: (hermes, ours) => `属于第 1 步的循环：${hermes}。我们写作 ${ours}。`,
  },
  map: {
    chapter: (address) => `讲解见[对应章节](${address})。`,
    sized: (links, lines) => `${links}（${lines} 行）`,
    symbolsIn: (symbols, file) => `${file}中的 ${symbols}`,
    noCounterpart: (origin, hasNearest) => `**没有对应实现**。${origin}${hasNearest ? "最接近的是：" : ""}`,
    onlyNearest: (link) => `没有；最接近的是 ${link}`,
    pathColumns: ["步骤", "回答的问题", "行数：主线代码 / 整个包", "Hermes 中的位置"],
  },
  route: {
    heading: "速读路线",
    columns: ["章节", "读到这一节之前", "分钟"],
    total: (minutes, pace, skipped) =>
      `合计 ${minutes} 分钟（按英文版每分钟 ${pace} 词估算）。以下几章整章跳过：${skipped.join("；")}。`,
    skipsChapter: (route) => `[速读路线](${route})跳过这一章。`,
    skipsRest: (route, next) => `[速读路线](${route})跳过本章余下的部分，接着读：${next}。`,
    ends: (route) => `[速读路线](${route})到这里结束。`,
  },
  demo: (command) => `以上是 ${command} 的输出。模型的回复来自脚本，其余都是真实运行的结果。`,
  picture: {
    title: (command) => `${command} 的一个场景。`,
    label: "模型的回复来自脚本；工具、守卫和文件都是真实的。",
  },
  size: (lesson, files, whole) => `主线代码 ${files} 个文件、${lesson} 行，整个包 ${whole} 行`,
};
