/** The Chinese sentences that are stored when there is no model. They are the counterparts of english.ts. */
import type { Cues } from "./types.ts";

export const CHINESE: Cues = {
  leadIn: /^(?:(?:另外|还有|对了|顺便说一[下句]|你好|好的|谢谢|请你?|麻烦你?|帮我)[,:]? ?)+/,
  // 记住密码功能 is the "remember my password" feature, and not a request.
  request:
    /^(?:记住|牢记)(?![了吗没的]|,?(?:现在|这[个次])|(?:密码|我|账号|用户名|登录状态)的?(?:功能|选项|按钮|复选框|勾选框))(?:这一?点|一件事)?[,:]? ?/,
  closingRequest: /,请?记住(?:这一?点)?[。!]?$/,
  pointsAtThePresent: /这(?!个?(?:项目|仓库|周|月))|那|它|刚才|现在|[上下]面|以[上下]|报错|第[一二]|先|再说/,
  namesTheProject: /这里|项目|仓库/,
  forms: [
    // 以后都用中文回答。我们从不直接推 main。我们用 pnpm。
    [
      "constraint",
      "project",
      /^(?:从现在(?:开始|起)|从今以后|今后).{4}|^以后用..|^以后.{0,20}(?:都|一律|不要|别|请|默认)./,
    ],
    ["constraint", "project", /^我们(?:一律|从不|总是用)/],
    ["decision", "project", /^我们(?:的?项目|团队)?(?:只|都|统一|决定)?使?用(?![户了到例的错])[^,]+$/],
    // 我喜欢简短的回答。我叫小林。我住在杭州。我是一名护士。
    ["preference", "user", /^我(?:更|比较|不)?(?:喜欢|偏好|习惯)(?![你了性])../],
    [
      "identity",
      "user",
      /^我(?:叫(?![你他她了])|的名字[是叫]|住在|是一[名位]|是.{1,8}[师员者]$|对.{1,8}过敏|搬到.{2,6}了$)/,
    ],
  ],
  openingForms: [
    // 永远不要直接推 main。我每天晚上去跑步。我正在做结账页面。测试服务器的端口是 8443。
    ["constraint", "project", /^(?:永远|始终|总是|一律|任何时候都)(?:不要|别|用|使用|要用)|^从不/],
    ["fact", "user", /^我每[天周][^,]+$/],
    ["task", "project", /^我正在做[^,]+$/],
    ["fact", "project", /^[^,]{2,12}的端口是 ?\d+$/],
  ],
  // 我明天考试。我在北京待两个月。
  plan: /^我(?!们)[^,]{0,12}(?:考试|面试|出差|请假|休假|值班|待(?=[到\d一二两三四五六七八九十半]))/,
  // 试用期到 3 月 3 日。A sentence that starts with one of these verbs is an order.
  statement: /^(?![把帮给将请改写加做查看删跑])/,
};
