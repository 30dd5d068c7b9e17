/**
 * Earlier sessions of one coding project, and later prompts in the same project. All of it is written and labelled by a
 * model. A related prompt names the session that should be recalled. An unrelated prompt should recall nothing.
 */

export interface RecallData {
  /** The user's request, what the assistant said before its tool call, and its answer. */
  sessions: [request: string, progress: string, answer: string][];
  /** A prompt, and the position of its session in `sessions`. */
  related: [prompt: string, session: number][];
  unrelated: string[];
}

const lines = (text: string): string[] => text.trim().split(/\s*\n\s*/);
const sessions = (text: string) => lines(text).map((line) => line.split(" | ") as [string, string, string]);
const related = (text: string) =>
  lines(text).map((line): [string, number] => [line.replace(/^\d+ /, ""), Number.parseInt(line, 10)]);

export const ENGLISH: RecallData = {
  sessions: sessions(`
    Add binary literals to the expression parser. | I'll look at the parser first. | Binary literals such as 0b101 now parse. I added a case to the lexer and three tests.
    The nightly export stalls, can you find out why? | Let me check the export job. | The nightly export stalled because the database cursor was never closed. It is closed in a finally block now.
    Why is the login page so slow? | Checking the login handler now. | The bcrypt cost was 16, so each login took two seconds. I lowered it to 12.
    Set up rate limiting for the public API. | I'll read the middleware first. | The public API now allows 100 requests a minute for each key, counted in Redis, and answers 429 after that.
    Fix the flaky checkout test. | Running the tests to see the failure. | The checkout test depended on the order of a Set. I sorted the items, and it passed 200 runs in a row.
    Upgrade React to version 19. | Let me look at package.json. | React is on 19. I replaced forwardRef in four components and removed the old test renderer.
    The Docker image is too big. Make it smaller. | I'll start with the Dockerfile. | A multi-stage build on node:20-slim brings the Docker image from 1.2 GB down to 180 MB.
    Invoices show the wrong date for customers in Sydney. | Looking at the invoice template. | Invoice dates were formatted in UTC. They now use the customer's time zone.
    Add a dark mode toggle to the settings page. | I'll check how the styles are organised. | The settings page has a dark mode toggle. The choice is saved in localStorage and defaults to the system theme.
    Write a migration that adds an index on orders.created_at. | Let me see the existing migrations. | Migration 0042 creates the index concurrently, so the orders table is not locked.
    Uploads over 10 MB fail with an error. | I'll reproduce it first. | nginx refused large uploads with 413. I raised client_max_body_size to 50 MB.
    Make the Stripe webhook handler idempotent. | Reading the webhook code. | The Stripe webhook stores each event id and skips duplicates, so a retry no longer charges twice.
    Rename getUser to fetchUser everywhere. | Searching for all the call sites. | Renamed getUser to fetchUser in 23 files. All tests pass.
    Our CI takes 20 minutes. Speed it up. | Let me read the workflow file. | CI now caches the pnpm store and splits the tests into four shards. A run takes six minutes.
    The CSV import drops rows that have quotes in them. | I'll look at the import code. | The CSV import split on commas by hand. It uses csv-parse now, and quoted fields work.
    There is a memory leak in the websocket server. | First I'll take a heap snapshot. | Listeners were never removed when a websocket disconnected. The heap stays flat now.
    Add pagination to the products endpoint. | Let me open the products route. | The products endpoint uses cursor pagination with 50 items a page.
    Password reset emails end up in spam. | I'll check the mail configuration. | The sending domain had no DKIM record. I documented the DNS entries that the password reset emails need.
    Run the tests and fix whatever fails. | Running the test suite. | Two tests failed because a snapshot was out of date. I updated it, and everything passes.
    Update the README with install instructions. | I'll read the README first. | The README now explains how to install the project and start the dev server.`),
  related: related(`
    0 Do binary literals work in the parser?
    0 Now add hex literals to the parser as well.
    1 The nightly export is stalling again.
    1 What was wrong with the export last time?
    2 Why did we lower the bcrypt cost?
    2 Login feels slow again, take a look.
    3 What is the rate limit on the public API?
    3 Raise the rate limit for paying customers.
    4 The checkout test is flaky again.
    5 Which components changed in the React upgrade?
    6 How did we shrink the Docker image?
    7 A customer in Tokyo says the invoice date is off by a day.
    8 Dark mode is not remembered after a reload.
    9 Is there an index on the orders table?
    10 Allow uploads of up to 200 MB.
    11 Can the Stripe webhook charge someone twice?
    12 Where did getUser go?
    13 How many shards does CI use?
    14 The CSV import chokes on semicolons.
    15 The websocket server is leaking memory again.
    16 Use the same pagination on the reviews endpoint.
    17 Users say the reset emails still go to spam.`),
  unrelated: lines(`
    Add a health check endpoint.
    Fix the typo in the footer.
    Write unit tests for the currency formatter.
    Refactor the logger to use JSON output.
    Why does the build fail on Windows?
    Add a --verbose flag to the CLI.
    Explain how the feature flags work.
    Remove the unused dependencies.
    Run the tests again.
    Commit these changes.
    Create a Terraform module for the S3 bucket.
    Convert the utils folder to TypeScript.
    The search box loses focus when I type.
    Add an error boundary around the dashboard.
    Look at the config loader and tell me what it does.
    Fix the lint errors.
    Generate an OpenAPI spec from the routes.
    Add a button to delete an account.
    The sidebar overlaps the header on mobile.
    Write a script that seeds the database with fake users.
    Can you check why the cron job runs twice?
    Make the error messages friendlier.
    Add Spanish translations for the onboarding screens.
    What does this regex do?
    Bump the version and write the changelog.
    Replace moment with date-fns.
    Add a retry to the geocoding client.
    I want a chart of daily signups on the admin page.
    The avatar image is blurry on retina screens.
    Review my last commit.
    Sort the notifications by priority.
    Set up Prettier and format everything.
    Why is the test coverage so low?
    Add two-factor authentication with TOTP.
    Move the constants into their own file.
    The server crashes when the config file is empty.
    Write a haiku about autumn.
    Cache the weather responses for ten minutes.
    Fix the failing test in the cart module.
    List all the TODO comments in the code.`),
};

export const CHINESE: RecallData = {
  sessions: sessions(`
    给表达式解析器加上二进制字面量。 | 我先看一下解析器。 | 二进制字面量现在可以解析了，比如 0b101。我在词法分析里加了一个分支和三个测试。
    夜间导出任务卡住了，帮我查一下原因。 | 让我检查一下导出任务。 | 夜间导出卡住是因为数据库游标没有关闭，现在已经在 finally 里关闭。
    登录页面为什么这么慢？ | 正在检查登录的处理逻辑。 | bcrypt 的成本因子是 16，每次登录要两秒，我把它降到了 12。
    给公开接口加上限流。 | 我先读一下中间件。 | 公开接口现在每分钟限流 100 次，计数放在 Redis 里，超过就返回 429。
    修一下不稳定的结算测试。 | 先跑一下测试看看。 | 结算测试依赖集合的顺序，我给商品排了序，连续跑 200 次都通过。
    把 Vue 升级到 3.5。 | 我看一下 package.json。 | Vue 已经升级到 3.5，四个组件改用了新的 props 解构写法。
    Docker 镜像太大了，想办法缩小。 | 我先从 Dockerfile 看起。 | 改成多阶段构建以后，镜像从 1.2 GB 降到了 180 MB。
    悉尼客户的发票日期不对。 | 我来看看发票模板。 | 发票日期原来按 UTC 格式化，现在改用客户所在的时区。
    在设置页加一个深色模式开关。 | 我先看看样式是怎么组织的。 | 设置页有深色模式开关了，选择保存在 localStorage，默认跟随系统。
    写一个迁移，给订单表的创建时间加索引。 | 让我看看现有的迁移。 | 迁移 0042 会并发创建索引，不会锁住订单表。
    上传超过 10 MB 的附件会报错。 | 我先复现一下。 | nginx 用 413 拒绝了大附件的上传，我把上限调到了 50 MB。
    让微信支付回调保持幂等。 | 正在阅读回调代码。 | 支付回调现在会记录通知编号并跳过重复通知，重试不会重复扣款。
    把 getUser 全部改名为 fetchUser。 | 我先搜索所有调用的地方。 | 已在 23 个文件里把 getUser 改成 fetchUser，测试全部通过。
    流水线要跑二十分钟，能不能加速？ | 让我读一下工作流配置。 | 流水线现在缓存依赖，并把测试分成四个分片，跑一次六分钟。
    导入表格时带引号的行会丢失。 | 我看一下导入的代码。 | 表格导入原来是手动按逗号切分，现在换成 csv-parse，带引号的字段正常了。
    长连接服务有内存泄漏。 | 首先我来抓一个堆快照。 | 长连接断开时监听器没有移除，现在内存不再增长。
    给商品列表接口加分页。 | 我先打开商品的路由。 | 商品列表接口改用游标分页，每页 50 条。
    重置密码的邮件总是进垃圾箱。 | 我来检查邮件配置。 | 发信域名缺少 DKIM 记录，我把重置邮件需要的解析记录写进了文档。
    跑一下测试，失败的都修掉。 | 正在运行测试。 | 有两个测试因为快照过期而失败，更新之后全部通过。
    在 README 里补上安装说明。 | 我先读一下 README。 | README 现在写明了怎么安装项目和启动开发服务器。`),
  related: related(`
    0 解析器支持二进制字面量吗？
    0 再给解析器加上十六进制字面量。
    1 夜间导出又卡住了。
    1 上次导出是什么问题？
    2 为什么要降低 bcrypt 的成本因子？
    2 登录又变慢了，看一下。
    3 公开接口的限流是多少？
    3 给付费客户放宽接口限流。
    4 结算测试又不稳定了。
    5 升级 Vue 的时候改了哪些组件？
    6 我们是怎么缩小镜像的？
    7 东京的客户说发票日期差了一天。
    8 刷新以后深色模式没有记住。
    9 订单表有索引吗？
    10 允许上传 200 MB 的附件。
    11 支付回调会不会重复扣款？
    12 getUser 去哪了？
    13 流水线用了几个分片？
    14 表格导入遇到分号就出错。
    15 长连接服务又在泄漏内存。
    16 评论接口也用同样的分页。
    17 用户说重置邮件还是进垃圾箱。`),
  unrelated: lines(`
    加一个健康检查接口。
    修一下页脚的错别字。
    给金额格式化函数写单元测试。
    把日志模块重构成 JSON 输出。
    为什么在 Windows 上构建失败？
    给命令行加一个 --verbose 参数。
    解释一下灰度开关是怎么工作的。
    删掉没用到的依赖。
    再跑一遍测试。
    把这些改动提交一下。
    给对象存储写一个 Terraform 模块。
    把 utils 目录改成 TypeScript。
    输入的时候搜索框会失去焦点。
    给仪表盘加一个错误边界。
    看一下配置加载器，告诉我它做了什么。
    修复 lint 报的错误。
    根据路由生成 OpenAPI 文档。
    加一个注销账号的按钮。
    手机上侧边栏挡住了顶栏。
    写个脚本往数据库里灌一些假用户。
    帮我查一下定时任务为什么执行了两次。
    让错误提示更友好一点。
    给新手引导页面加上西班牙语翻译。
    这个正则是什么意思？
    升一下版本号，再写更新日志。
    用 dayjs 替换 moment。
    给地理编码客户端加上重试。
    我想在管理后台看到每日注册人数的图表。
    头像在高清屏上很模糊。
    审查一下我最近的提交。
    把通知按优先级排序。
    配置 Prettier 并格式化所有代码。
    测试覆盖率为什么这么低？
    加上基于 TOTP 的两步验证。
    把常量挪到单独的文件里。
    配置文件为空时服务会崩溃。
    写一首关于秋天的诗。
    把天气数据缓存十分钟。
    修复购物车模块里失败的测试。
    列出代码里所有的 TODO 注释。`),
};

/** The prompts below were written after the relevance test was finished, so they show how it does on new ones. */
export const ENGLISH_UNSEEN: RecallData = {
  sessions: ENGLISH.sessions,
  related: related(`
    0 The parser rejects 0b2, is that intended for binary literals?
    1 Is the cursor in the nightly export still closed properly?
    2 Put the bcrypt cost in an environment variable.
    3 Which store do we use for rate limiting?
    4 Why did you sort the items in the checkout test?
    5 Anything left to do for React 19?
    6 The Docker image grew again, please have a look.
    7 Which time zone do invoices use?
    8 Move the dark mode toggle into the navbar.
    9 Will migration 0042 lock the table?
    10 I'm getting a 413 from nginx.
    11 Do the same idempotency trick for the PayPal webhook.
    13 CI is slow again.
    14 What library does the CSV import use?
    16 Change the page size of the products endpoint to 20.`),
  unrelated: lines(`
    Add a favicon to the site.
    Can you split this component into smaller ones?
    The dropdown menu closes too early.
    Write docs for the plugin API.
    Turn on strict mode in tsconfig.
    Why is this variable undefined?
    Add a keyboard shortcut for saving drafts.
    Delete the old feature branches.
    Make the table sortable by name.
    Handle the case where the user has no profile.
    Set up Sentry for the frontend.
    What is the difference between these two hooks?
    Validate the phone number field on the signup form.
    Put the secrets in a .env.example file.
    Speed up the thumbnail generation.
    The modal does not trap focus.
    Add a Makefile with the usual targets.
    Let customers download their data as a ZIP.
    Resolve the merge conflict in routes.ts.
    Log how long each GraphQL resolver takes.
    Is there any dead code in the billing folder?
    Draw a diagram of the architecture.
    Support SSO through Okta.
    The coupon code is case sensitive and should not be.
    Push it and open a pull request.`),
};

export const CHINESE_UNSEEN: RecallData = {
  sessions: CHINESE.sessions,
  related: related(`
    0 解析器不接受 0b2，二进制字面量是这样设计的吗？
    1 夜间导出的游标现在还会正常关闭吗？
    2 把 bcrypt 的成本因子放到环境变量里。
    3 限流的计数存在哪里？
    4 结算测试里为什么要给商品排序？
    5 Vue 3.5 还有什么没做完的？
    6 Docker 镜像又变大了，麻烦看一下。
    7 发票用的是哪个时区？
    8 把深色模式开关挪到导航栏。
    9 迁移 0042 会锁表吗？
    10 nginx 给我返回了 413。
    11 支付宝的回调也做成幂等的。
    13 流水线又慢了。
    14 表格导入用的是什么库？
    16 把商品列表的每页条数改成 20。`),
  unrelated: lines(`
    给网站加个图标。
    能把这个组件拆小一点吗？
    下拉菜单收起得太早了。
    给插件系统写一份文档。
    在 tsconfig 里打开严格模式。
    这个变量为什么是 undefined？
    加一个保存草稿的快捷键。
    把旧的功能分支删掉。
    让表格可以按姓名排序。
    处理一下用户没有个人资料的情况。
    给前端接入 Sentry。
    这两个 hook 有什么区别？
    注册表单的手机号需要校验。
    把密钥的名字写到 .env.example 里。
    缩略图生成太慢，优化一下。
    弹窗没有锁定焦点。
    加一个 Makefile，包含常用的目标。
    让客户可以把自己的数据打包下载。
    解决 routes.ts 里的合并冲突。
    记录每个 GraphQL 查询的耗时。
    计费目录里有没有废弃的代码？
    画一张架构图。
    支持企业微信单点登录。
    优惠码不应该区分大小写。
    推上去，然后开一个合并请求。`),
};
