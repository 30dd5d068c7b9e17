/**
 * Chinese statements that have no cue word such as 以后, but that describe how a team or a person works.
 *
 * Chinese marks neither tense nor plurals, so a general statement is known mostly by what it lacks: 了, 这, a request,
 * or a problem. These rows are the least certain, so they are tried after the other rows for standing facts, and have
 * the most exceptions.
 */
import {
  CONVENTION,
  END,
  ONE_OFF,
  POINTS_HERE,
  PROJECT_NOUN,
  RECURRING_STEP,
  REPORTS_PROBLEM,
  SCREEN_PART,
  TOOL,
  TOPIC,
} from "./chinese-words.ts";
import { FILE_NAME } from "./english-words.ts";
import { anyWord, type Cue, cues, either, pattern } from "./pattern.ts";

/** The things that a team has conventions about. A rule about anything else, such as coupons, describes a feature. */
const ENGINEERING = anyWord`
  ${TOPIC} ${TOOL} 代码 单测 测试 接口 分支 函数 方法 常量 枚举 日志 文档 目录 模块 组件 脚本 异常 错误码 版本号 覆盖率
  上线 发版 发布 索引 外键 [联建]表 [表层]之?间? 云服务 事务 查询 删除 调用 配置 容器 镜像 资源 参数 字段 定时任务 状态管理 实验
  用户数据 业务逻辑 算法 名词 SQL CI DAO MQ RPC API migration hotfix release Controller Service error context protobuf`;

/** A subject that names a class of things. It does not start with a verb, a pronoun or a time. */
const CLASS = pattern`^(?=[^,]*${ENGINEERING})(?!${anyWord`
  [把给将加删改换用你先再让跑看查我有] 现在 目前 今天 两 三 几 部分 好多 很多 其[他它余] 剩下 用户(?!数据)`})[^,]{1,18}?`;

/** The words before the verb, if they do not start with another verb, with 你 ("you") or with 我 ("I"). */
const SUBJECT_OF_RULE = /^(?![把给将加删改换用你先再让跑看查有]|我(?!们))[^,]{2,14}?/;

/** "We", "the team" or "the company", anywhere in a sentence. */
const TEAM = /(?:我们|咱们?|团队|组里|公司)/;

/** Signs that a sentence reports on the present state of things, or asks for one piece of work. */
const REPORTS = either(
  pattern`${POINTS_HERE}(?<!这(?=是|块|边|个?(?:开源)?(?:库|项目)))`,
  REPORTS_PROBLEM,
  pattern`${ONE_OFF}(?<!都.*)`,
  FILE_NAME,
  anyWord`(?<![为除改不]|[写做改]完)了 [吗呢] 现在 目前 今天 明天 昨天 刚 还[没在是有] 已经(?!.*的) 都(?:没|还|会|被|显示|返回)
    都是(?:空|0|null|旧|红|一样|写死) 没(?![有过问])\S 好像 应该 突然 居然 [改换]成 (?<!项目里|内部)把 重复的 太 有点 一遍${END}`,
);

export const GENERAL_CHINESE_CUES: Cue[] = [
  ...cues(
    "constraint",
    {
      "大促期间不上线是公司的惯例。": pattern`[是,](?:[^,]{0,6}的|老|硬|合规|固定)${anyWord`
        ${CONVENTION} 要求 指标 流程 做法`}(?:[,。]|$)|(?:甲方|合规|公司|客户)(?:要求|规定)的${END}|按规定|^组里规定`,
      "单测里不能访问真实网络。": pattern`${CLASS}${anyWord`
        不能(?:[改合写吞带以出被复直]|再改|超过|访问真实|物理|硬|使?用.) 不超过 不[写建加放进](?!了|进|上)
        只(?:[用写放做]|能[被用放通选]|接受|需?要?支持) 至少 最多 要求\s?\d`}`,
      "外部调用都得带重试。": pattern`${CLASS}${anyWord`
        都(?:[得要用走放传从按以]|必须|在.{1,14}(?:管理|维护)|是(?:按|用|逻辑)) 一律 统一[是叫为] 固定[叫是为用] 集中 遵循
        按.{1,12}(?:划分|风格|规范) (?:规则|格式|规范)是 以.{1,10}(?:开头|结尾) 全[大小]写 保留英文 放同一`}`,
      "改了接口就要同步更新文档。": pattern`^(?:改|加|动|新增)了?[^,]{0,10}${ENGINEERING}[^,]{0,4},?(?:就|都)(?:要|得)`,
      "新页面只用 Vant。": pattern`^[^,把给]{0,8}(?:新[^,]{1,4}|页面|表单校验|图标)(?:一律|都|只)用 ?[a-z]`,
      "每次做完告诉我改了哪些文件。": /^每次(?:做|改|写)完.{0,4}(?:告诉|跟|给)我/,
      "跑耗时的命令前都先跟我说一声。": pattern`(?:前|时|的时候|的话),?(?:我一向|都先|永远|总是[先按用]|默认)|都给我写|啥时候都`,
      "我说“发一下”就是部署。": /^我们?说的? ?(?:QUOTE|“.{1,10}”|".{1,10}") ?的?(?:意思)?(?:就?是|指)/,
    },
    { unless: pattern`^(?!我们?说|每次.完)(?=.*${REPORTS})` },
  ),
  ...cues(
    "decision",
    {
      "消息队列我们用 RocketMQ。": pattern`^[^,把给]{2,16}${TEAM}(?:都|只|一直)?(?:用的?是?|统一|[记写放]在)`,
      "我们组的文档都写在飞书上。": pattern`^${TEAM}[^,]{0,10}${anyWord`
        都[写记放]在 (?:框架|技术栈|顺序|窗口|流程)(?:固定)?是 [前后]端是 把.{1,6}叫 环境叫 只面向 没有专职 是做 做的是`}`,
      "我们是两周一个迭代。": pattern`^${TEAM}是 ?${anyWord`.{1,3}一个迭代 私有化 前后端分离 微服务 远程 monorepo`}`,
      "每周一我们组里做评审。": pattern`^(?=.*${TEAM})(?=.*每个?[天周月]).*(?:${RECURRING_STEP}|评审|[站周例]会|发大?版)`,
      "公司的机器都在内网。": /^(?:我们|公司)的?(?:服务器|机器|电脑|开发机)都?(?:在内网|不能联网|[上连]不了外网)/,
      "线上跑的是 MySQL 5.7。": pattern`^(?:线上|生产)(?:环境)?(?:[跑用]的)?是 ?${TOOL}`,
      "这个仓库的主分支叫 develop。": pattern`^(?:这个|本)?${PROJECT_NOUN}(?:的(?:(?:主|默认)分支|.{0,4}(?:框架|工具|包管理器))[叫是]|里把.{1,6}(?:统一|都)?叫)`,
    },
    { unless: pattern`^(?!.*把.{1,8}叫)(?=.*${REPORTS})` },
  ),
  ...cues(
    "preference",
    {
      "深度学习框架我只用 PyTorch。": /^[^,把给你]{2,12}我(?:只|一直|一般|通常|都是?|习惯)用/,
      "我写 JS 从来不加分号。": /^我[^,们]{0,8}(?:从来不|一向|一贯|喜欢先|看不惯|信奉|最熟的|经常语音|长期)/,
      "我做嵌入式的。": pattern`^我${anyWord`
        做.{1,8}的(?:[,。]|$) 以前是[写做] 带一个.{1,10}[组队] 是自由职业 是.{1,12}的?(?:维护者|负责人|作者) 的花名是
        每周.不上班 的?(?:工作)?电脑(?:只有|没有管理员)`}|(?:是我负责的|就我一个人维护)${END}`,
    },
    { unless: REPORTS },
  ),
  // These rows accept any subject, so they need a word that only a rule would use.
  ...cues(
    "constraint",
    {
      "我们的固件里禁止递归。": anyWord`.(?:禁止|严禁|不得(?!不)|绝对?不[能许准]|(?<![必无])须|均[以用须需为]) 始终[在用要保使] 最低支持
        (?:原则|底线|红线|铁律)是 (?:往后|以后|一直)都这样 一向不`,
      "美术素材全部走 LFS。": pattern`${SUBJECT_OF_RULE}${anyWord`全[部都]?(?:走|由|放(?!到)) 只能(?:用|选|归档) 都(?:从|传|大写)`}`,
      "业务数据都是软删除，不做物理删除。": pattern`${SUBJECT_OF_RULE}(?:都|全|只|是).*,不(?:做|用|写|手动|自己|保留)`,
      "病历必须留在境内，不能外传。": pattern`${SUBJECT_OF_RULE}(?:必须|只能).*,不[能许准得]`,
      "每加一个开关，都要登记。": /^(?:每(?:[加改写建]|新增)一?[个次条]|只要是|凡是).{1,16}都[要得先]/,
      "给我的插图默认导出成矢量图。": /(?:时|的时候),?(?:默认|总是先|一律)|^给我的.{1,10}(?:默认|都)/,
      "单行代码最长 100 个字符。": pattern`^(?:这个|本)?(?:${PROJECT_NOUN}的)?(?:缩进|行宽|单行(?:代码)?)(?:是|最[长多])`,
    },
    { unless: pattern`^(?!每[加改写建新])(?=.*(?:${REPORTS}|${SCREEN_PART}))` },
  ),
];
