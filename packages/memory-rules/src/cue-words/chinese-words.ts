/**
 * The word lists that the Chinese cues in chinese.ts are built from.
 * The text has been normalised, so a full-width comma, colon or question mark is an ASCII one here.
 */
import { FILE_NAME, TECHNOLOGY } from "./english-words.ts";
import { anyOf, anyWord, either, pattern } from "./pattern.ts";

export const END = /[。!.]?$/;

// What a sentence is about.

/** Verbs that ask for one piece of work: add, fix, run, look, and so on. */
export const TASK_VERB = anyWord`
  加 添加 新增 增加 写 改 修 删 去掉 移除 换 替换 跑 运行 执行 看 查 检查 找 搜 读 打开 关掉 试 测一 重构 重写 重启
  重命名
  优化 实现 生成 创建 新建 建 更新 升级 安装 装 提交 推送 合并 回滚 撤销 部署 发布 解释 总结 翻译 分析 整理 列 补 拆
  调整
  处理 排查 对比 格式化 打印 输出 做 弄 搞 用 使用 采用 按 继续 开始 停 统一`;

/** Indentation, names, comments, and other matters of code style. */
const CODE_STYLE = anyWord`
  缩进 空格 分号 引号 行宽 每行 命名 [量数件支类表段]名 驼峰 下划线 前缀 风格 规范 注释 文档字符串
  类型(?:注解|标注|提示)
  三元 魔法数 全局变量 默认导出 箭头函数 函数式 类组件 代码[里中] 超过\s?\d+\s?[行列个字] 时间戳 时区 金额 单位`;

/** Commits, branches, dependencies, production and secrets. */
const WORKFLOW = anyWord`
  提交(?:信息|说明|记录|消息) 强推 主分支 主干 第三方 标准库 包管理 依赖 迁移文件 生产 线上 密钥 硬编码 敏感`;

/** The assistant's answers: their language, their tone, and filler. */
export const ANSWERS = anyWord`回答 回复 解释 说话 语气 表情 废话 客套 道歉 术语 中文 英文 英语 汉语 日语 简体 繁体`;

const BORROWED_TOPIC = anyOf`
  tabs?, any, var, emoji, commit, push, rebase, lock, PR, main, master, force, p?npm, yarn, bun, pip, uv, poetry,
  pytest,
  jest, vitest, prettier, eslint, ruff, typescript, tailwind, jquery, lodash, sudo, UTC, [a-z]{1,12}_?case`;

/** The things that people have habits and conventions about. */
export const TOPIC = either(CODE_STYLE, WORKFLOW, ANSWERS, BORROWED_TOPIC);

/** The parts of a developer's work. A rule names one of these, while 务必小心 ("do be careful") names none. */
export const WORK = anyWord`
  ${TOPIC} 代码 测试 单测 接口 提交 分支 文件 目录 文档 函数 方法 变量 常量 字符串 日志 数据 字段 发布 发版 上线 部署
  合并
  审核 评审 导入 导出 配置 类型 异常 错误 警告 功能 模块 组件 脚本 命令 备份 改动 修改 操作 路径 需求 工单 埋点 请求 时间 日期 密码 权限
  迁移
  版本 [库包] [a-z]{2}`;

/** Steps that are taken again and again, so that a rule can say what comes before or after them. */
export const RECURRING_STEP = anyWord`
  提交 推送 合并 发布 发版 上线 部署 [写做改删加装审] 修改 新增 安装 回答 回复 解释 遇到 动手 引入 commit push merge
  review`;

/** Project, repository, team, company, and so on. */
export const PROJECT_NOUN = anyWord`
  项目 仓库 代码库 工程 团队 公司 小?组 部门 产品 系统 应用 服务端? 后端 前端 技术栈 数据库`;

/** Convention, rule, principle, and so on. */
export const CONVENTION = anyWord`约定 规范 规定 惯例 风格 规矩 原则 技术栈 底线 红线`;

/** The last characters of a job title, such as 师 in 工程师 ("engineer"). */
export const ROLE = anyWord`
  [师员生手者人党] 经理 总监 主管 开发 前端 后端 全栈 运维 测试 产品 设计 小白 出身 科学家 CTO DBA PM`;

/** Allergy, colour blindness, dyslexia, and so on. */
export const CONDITION = anyWord`过敏 色盲 色弱 不耐受 阅读障碍 左撇子 视力不好 眼睛不好 读屏 吃素 素食`;

// Signs that a sentence is meant to last.

/** Like, prefer, dislike, cannot stand, be used to. */
export const LIKES = anyWord`
  喜欢 偏好(?!设置|页) 偏爱 偏向 倾向 讨厌 反感 受不了 看不惯 (?<=最|很|特别)烦 习惯(?!了[,。]) 爱[用喝吃看写] 看重 推崇 宁[愿可]
  首选 有(?:强迫症|洁癖) 不接受 在意 注重`;

/** "From now on". After a verb, 以后 means "after", so it counts only at the start or after a subject. */
export const FROM_NOW_ON = either(
  pattern`(?:^|^[你我咱]们?|^我?希望你?|^记得|^.{0,4}(?:代码|项目|注释|回答|回复|信息|文档)里?)${anyWord`
    以后 今后 往后 下次 下回 从今[往以]后 从(?:现在|今天|此刻?|这一?刻)(?:开始|起|以后)
    (?:之后|后续|后面|接下来|将来|未来)(?=[^,]{0,10}(?:都|一律))`}`,
  /,(?:以后|今后)(?:都|也|别|不[要用]|直接|一律)/,
);

/** Must, without exception, forbidden. */
export const MUST = anyWord`
  必须 一律 务必 一定要 禁止 严禁 不准 不许 不允许 不得(?![不了]) 绝对?不[能要可] 都要 都得 都应该? 都需要 都用
  只能[用放]
  只允许 统一(?:都|使?用|采用|放|走|写|返回|以|存|按|由|通过) 切记 切勿`;

/** Usually, mainly, as a rule. */
export const USUALLY = anyWord`一般 通常 平时 平常 日常 一向 向来 主要`;

/** Any number of adverbs between a subject and its verb. */
export const ADVERBS = pattern`${anyWord`
  ${USUALLY} 个人 一直 基本 还是 比较 更加? 最 很 非常 特别 真的 都 只 也 目前 现在 全部 统一 默认`}{0,4}`;

/** A subject before a rule. It does not start with a verb, which would make the sentence an order. */
export const SUBJECT = /^(?![把给将加删改换用我你先再])[^,]{0,10}?/;

// Signs that a sentence belongs to this conversation.

/** "This", "that", "the second", "what you wrote". 这个项目 ("this project") means the same tomorrow, so it is left out. */
export const POINTS_HERE = anyWord`
  [这那](?!个?${PROJECT_NOUN}|[边台是人]|[种些类].{1,12}的.) 它 第[一二三四\d]+\s?[个种版行稿]
  (?<=^|[,把按照看据说在])[上下]面 刚才 刚刚 前者 后者
  方案\s?[A-D一二三\d]
  你(?:之前|上次)?[说写给改提]的(?![^,]{1,10}(?:都|必须|一律)) 你.{1,6}的方式 现在的 原来的 之前的 新的`;

/** The marks of a single piece of work: "once", "a bit", "help me". */
export const ONE_OFF = anyWord`
  (?<!周|星期)一下(?!午) (?<!目录|文件夹|情况|在.{1,30})下${END} 试试 看看 [加写建做]一?个 帮我 (?<!在[^,]{1,8})帮忙 吧${END} 马上 赶紧 尽快 立刻`;

/** A rule about one of these describes the feature that is being built: button, dialog, page, and so on. */
export const SCREEN_PART = anyWord`按钮 弹窗 弹框 页面 页脚 表单 菜单 图标 输入框 下拉 (?<!用)列表 卡片 导航 点击 显示`;

/** Error, crash, timeout, no effect, cannot open, too slow. */
export const PROBLEM = anyWord`
  报错 出错(?!码) 失败 崩 [挂坏错炸丢断]了 卡[住死顿在] (?<![设加配置])超时了?${END} 闪退 白屏 乱码 泄漏 死循环 (?<!吞掉?|捕获|抛出?|处理|忽略|定义|用)异常${END}
  有问题 有\s?bug
  出了
  不对 不行 不[生起]效 不起作用 不工作 不显示 不见了 不一致 没有?(?:任何)?(?:反应|效果|生效|显示|响应|通过|变化) 无法
  [打连跑装登找起用点载译动合进记看走]不[开上通到了来过动起完进去住] [很太好特别]慢 返回了?\s?(?:[45]\d\d|null|空)
  undefined [a-z]Error 还是(?:不|没|一样) (?<!^我们?|的话|给我..)总是 老是 一直(?:在|不|没|转) 永远(?:不会|是|都是|返回|为|不[执触结停])`;

/** In "每次遇到报错，先找根因" a problem is only the occasion for a rule. Elsewhere it is being reported. */
export const REPORTS_PROBLEM = pattern`(?<!(?:禁止|严禁|不许|不准|遇到|碰到|出现|如果|一旦|我贴).{0,8})${PROBLEM}
  (?!了?(?:信息|日志|时|的时候|处理|提示|[就要必]|一律))`;

/** A clause that ends in 了 reports something that has happened. */
export const HAS_HAPPENED = pattern`了(?:${END}|,)`;

/** Any sign that the sentence is about the work in hand. */
export const ABOUT_NOW = either(POINTS_HERE, PROBLEM, ONE_OFF);
export const ABOUT_ONE_CHANGE = either(ABOUT_NOW, SCREEN_PART, HAS_HAPPENED, FILE_NAME);

/** The marks of a story about what is happening right now: "just now", "wait", "it seems", "too many". */
const STORY = anyWord`
  稍等 等会 待会 一会儿 刚才 刚刚 结果(?:还|就|发现) (?<!不要|别|不能)太[多少长短大小乱高低](?:了|[,。]|$)
  得(?:不错|很好|挺好|太) 有个
  才能?(?:生效|用|行|有|显示) 是(?:通|好|正常)的 要小心 才算 好像 似乎 出问题 旧版 习惯性 不想(?:碰|再) (?<!^我们的?项目)还在用 几处
  用错 原样 再叫我 应该就 重新生成
  把.{1,12}(?:一遍|一下) 删掉${END} 再.{1,3}点${END} 决定不[做要]了?[,。] 要[换迁挪移]到 会\s?[45]\d\d 过[去来]${END}`;

/** The start of the sentence is only background for a bug report: "I am an admin, but I cannot see the page". */
const THEN_A_PROBLEM = pattern`,(?:但|可是|却|结果|怎么).{0,12}(?:${PROBLEM}|没有|查到|发现)
  |,.{0,10}[挂坏错炸丢断崩]了`;

/** The start of the sentence is what the user wants changed: "The project uses webpack, move it to Vite". */
const THEN_A_CHANGE = pattern`,(?:所以|请|帮[我他她])?${anyWord`
  迁移?到 [换改]成 把.{1,8}[清去]掉 升级?到 去掉 加上?.{0,2}(?:校验|判断|检查) 列出 直接[改给做写] 把.{1,8}删掉 开个
  你来`}|,但是?[这那]个`;

export const GIVES_BACKGROUND = either(THEN_A_PROBLEM, THEN_A_CHANGE);

/** Ends with a small task, and has no word such as 每次 ("every time") that would make the task a rule. */
const THEN_A_TASK = pattern`^(?!.*(?:每次|以后|之前|之后|[交布并完]前|[完交]后)).*,.{1,3}一下${END}`;

/** Repeats a rule that someone else gave: "he says", "the docs say", "the log is full of". */
const HEARSAY = anyWord`^[他她]们?说 (?:同事|文档|网上|README\s?)[里上]?(?:说|写着|写的是) (?<!类型|错误)提示
  [里上]全是`;

/** A sentence with one of these is a standing fact only if it says so, as with 以后. */
export const NARRATION = either(STORY, GIVES_BACKGROUND, THEN_A_TASK, HEARSAY);

/** A tool or a language, which Chinese speakers write in English. */
export const TOOL = either(TECHNOLOGY, BORROWED_TOPIC);

/** Words that open a sentence without changing what it says, such as 对了 ("by the way"). */
export const LEAD_IN = pattern`^(?:${anyWord`
  对了 另外 还有(?=,) 顺便(?:说|提)(?:一下|一句|下)? 补充一[下点句] 提醒一下 说一下 注意(?=[,:]) 其实 说实话 而且 不过
  但是
  所以 那么 你好 嗯 哦 好的(?=,) 麻烦你? 请你?(?![假求问]) 拜托`}[,:! ]*)+`;
