/** The built site in real Chromium. Every test also fails on a script error, or on a request to another host. */
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { runDemo } from "../scripts/demos.ts";
import { absolute, read, writtenPages } from "../scripts/repository.ts";
import { routeOf } from "../scripts/site/routes.ts";

const DIST = absolute("docs/.vitepress/dist");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const MARKUP = '<img src="x" onerror="window.ran=1">{{1+1}}';

const server = createServer(({ url }, response) => {
  const file = join(DIST, new URL(url, "http://site").pathname.replace(/\/$/, "/index.html"));
  if (!existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "font/woff2" }).end(readFileSync(file));
});
let browser;
let page;
let origin;
let mishaps;

beforeAll(async () => {
  if (!existsSync(DIST)) throw new Error("Run pnpm docs:build first.");
  const executablePath = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error("Put chromium or google-chrome on the PATH.");
  await once(server.listen(0, "127.0.0.1"), "listening");
  origin = `http://127.0.0.1:${server.address().port}`;
  browser = await chromium.launch({ executablePath });
});
beforeEach(async () => {
  mishaps = [];
  page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("console", (message) => message.type() === "error" && mishaps.push(`${page.url()}: ${message.text()}`));
  await page.route(
    (url) => url.origin !== origin,
    (route) => {
      mishaps.push(`Left loopback: ${route.request().url()}`);
      return route.abort();
    },
  );
});
afterEach(async () => {
  await page.close();
  expect(mishaps).toEqual([]);
});
afterAll(async () => {
  await browser?.close();
  server.close();
});

/** The HTML shows before Vue listens to it. Vue marks the app, and each field, once it does. */
async function visit(path) {
  await page.goto(`${origin}/${path}`);
  await page.waitForFunction(`document.querySelector("#app").__vue_app__ &&
    [...document.querySelectorAll(".part :is(input, select, textarea)")]
      .every((field) => Object.getOwnPropertySymbols(field).length)`);
}

const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
const shown = (selector) => expect.poll(() => page.locator(selector).first().innerText());

function expectInView(locator) {
  const isInView = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  return expect.poll(() => locator.evaluate(isInView)).toBe(true);
}

async function expectNoMarkup() {
  expect(await page.locator(".part img").count()).toBe(0);
  expect(await page.evaluate("window.ran")).toBeUndefined();
}

describe("the stepper", () => {
  async function choose(demo, scene) {
    await page.getByRole("combobox", { name: "Demo" }).selectOption(demo);
    await page.getByRole("combobox", { name: "Scene" }).selectOption({ label: scene });
  }

  it("follows step 1's loop line by line, by keyboard", async () => {
    await visit("try/stepper.html");
    await shown(".loop [aria-current]").toContain("agentLoop(");
    await page.getByRole("button", { name: "Next", exact: true }).focus();
    for (const line of ["await model(messages, tools)", "messages.push(reply)", "runTools("]) {
      await page.keyboard.press("Enter");
      await shown(".loop [aria-current]").toContain(line);
    }
    await page.getByRole("slider").press("End");
    await shown(".loop [aria-current]").toContain("return reply.content");
    await shown(".event").toContain("✓");
  });

  it("shows exactly the requests of a fresh run, and what the layer added", async () => {
    const { scenes } = await runDemo("04-plan-mode", "en");
    const { title, requests } = scenes.at(-1);
    await visit("try/stepper.html");
    await choose("04-plan-mode", `${scenes.length}. ${title}`);

    for (const request of requests) {
      await press("Next request");
      await shown(".loop [aria-current]").toContain("llm.reply(");
      expect(JSON.parse(await page.locator(".json").textContent())).toEqual(request);
    }
    const added = (await page.locator(".piece.layer").allInnerTexts()).join("\n");
    expect(added).toMatch(/plan-mode\s+enter_plan_mode, exit_plan_mode/);
    expect(added).toContain('<note from="plan-mode">');
    expect(added).not.toContain("You are mini-hermes");
  });

  it("marks a layer's block of the system prompt, inside a chapter", async () => {
    await visit("book/03-skills.html");
    await press("Next request");
    await shown(".piece.layer").toMatch(/^skills\s.*<available_skills>/s);
  });

  it("returns to the same demo, scene and event after a reload, and after Back", async () => {
    await visit("try/stepper.html?demo=03-skills&scene=1");
    await press("Next");
    await press("Next");
    await page.reload();
    await shown(".count").toMatch(/^3 \//);
    const link = page.getByRole("link", { name: "the demos", exact: true });
    // VitePress updates its outline 100 ms after a scroll, and throws if the page has been left by then.
    await link.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await page.waitForTimeout(500);
    await link.click();
    await page.waitForURL(/source/);
    await page.goBack();
    await shown(".count").toMatch(/^3 \//);
    expect(await page.getByRole("combobox", { name: "Demo" }).inputValue()).toBe("03-skills");
    expect(await page.getByRole("combobox", { name: "Scene" }).inputValue()).toBe("0");
  });

  it("shows the place that the address holds, after a link within the page and Back", async () => {
    await visit("book/03-skills.html");
    await press("Next");
    await press("Next");
    await page.locator("#try-it a.header-anchor").click({ force: true });
    await page.goBack();
    await shown(".count").toMatch(/^3 \//);
  });

  it("does not mark the summary of a compressed history as a layer's", async () => {
    const scenes = JSON.parse(read("docs/.vitepress/recordings/demos/en/sessions.json"));
    const scene = scenes.findIndex(({ requests }) => requests.some(({ origins }) => origins.includes("summary")));
    await visit(`try/stepper.html?demo=sessions&scene=${scene + 1}&event=9999`);
    await shown(".piece:has(.who:has-text('summary'))").toMatch(/^summary/);
    expect(await page.locator(".piece.layer").count()).toBe(0);
  });

  it("marks a denial as its layer's, with the request in view on a laptop", async () => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await visit("try/stepper.html?demo=05-agent-ignore&scene=2&event=9999");
    await shown(".piece.layer:has-text('DENIED: ') >> nth=-1").toMatch(/^agent-?ignore/i);
    const { y, height } = await page.locator(".pieces").boundingBox();
    expect(y + height).toBeLessThanOrEqual(800);
  });

  it("has a request for every model call of every demo, children's included", async () => {
    await visit("try/stepper.html");
    const demos = await page
      .getByRole("combobox", { name: "Demo" })
      .evaluate((select) => [...select.options].map(({ value }) => value));
    expect(demos.length).toBeGreaterThan(7);
    for (const demo of demos) {
      const scenes = JSON.parse(readFileSync(absolute(`docs/.vitepress/recordings/demos/en/${demo}.json`), "utf8"));
      // Every scene is listed, so that the numbers have no gaps, but one with no events cannot be chosen.
      expect(scenes.map(({ title }) => Number.parseInt(title, 10))).toEqual(scenes.map((_, index) => index + 1));
      for (const { title, frames } of scenes.filter((scene) => scene.frames.length)) {
        const lost = frames.filter(({ events, request }) => events[0].type === "request" && request === undefined);
        expect(lost, `${demo}: ${title}`).toEqual([]);
        await choose(demo, title);
        await page.getByRole("slider").press("End");
        await shown(".count").toBe(`${frames.length} / ${frames.length}`);
      }
    }
  });
});

describe("the AgentIgnore playground", () => {
  async function judge(rules, path) {
    await page.getByRole("textbox", { name: /^Rules/ }).fill(rules);
    await page.getByLabel("Path", { exact: true }).fill(path);
  }
  beforeEach(() => visit("try/agent-ignore.html"));

  it("gives the verdict and the rules behind it", async () => {
    await judge("docs::RW\nother\n*.md::RX", "src/../DOCS/a.md");
    await shown(".card").toMatch(
      /\/home\/you\/project\/DOCS\/a.md keeps R\s.*may not write: line 3.*may not run: line 1/s,
    );
    expect(await page.locator(".card .piece pre").allInnerTexts()).toEqual(["docs::RW", "*.md::RX"]);
    await judge("secret", "secrets");
    await shown(".card").toContain("keeps RWX");
  });

  it("shows the parser's own error, and no verdict", async () => {
    await judge("fine\ndocs:R", "docs");
    await shown(".card").toMatch(/^\S+\.agentignore:2: cannot understand "docs:R"\. Put "::"[^✓]*$/);
  });

  it.each([
    ["docs:read", 'Put "::"'],
    ["- secrets/", "Remove the list marker"],
    ["secrets/, .env", "one path on each line"],
  ])("gives the package's warning for %s", async (rule, advice) => {
    await judge(rule, "secrets/a.txt");
    await shown(".card").toContain(advice);
    await shown(".card").not.toContain("everything is allowed");
  });

  it("expands $HOME in a path, as it does in a rule", async () => {
    await judge("~/.ssh", "$HOME/.ssh/id_rsa");
    await shown(".card").toMatch(/^\/home\/you\/.ssh\/id_rsa keeps no rights/);
  });

  it("keeps typed text as text", async () => {
    await judge(MARKUP, MARKUP);
    await shown(".card .piece pre").toBe(MARKUP);
    await judge(`!${MARKUP}`, "");
    await shown(".card").toContain(MARKUP);
    await expectNoMarkup();
  });
});

describe("the memory playground", () => {
  async function say(text) {
    await page.getByLabel("A sentence").fill(text);
    await page.keyboard.press("Enter");
  }
  async function useIt(times) {
    for (let time = 0; time < times; time++) await press("Use it in a new session");
  }
  const report = () => shown(".memory [role=status]");
  beforeEach(() => visit("try/memory.html"));

  it("names the rule that fires for each example", async () => {
    const rules = ["costly-to-change", "kind-table", "stated-expiry", "user-said-so", "secret", "cheap-to-rebuild"];
    for (const [index, rule] of rules.entries()) {
      await page.locator(".examples button").nth(index).click();
      await shown(".rules .layer").toBe(rule);
    }
    expect(await page.locator(".fact").count()).toBe(4);
  });

  it("expires an unused fact, and promotes a used one", async () => {
    await say("I am working on the checkout page.");
    await press("+7 days");
    await report().toContain("is archived. Rule expire");

    await press("Start again");
    await say("I am working on the checkout page.");
    await useIt(3);
    await report().toContain("is retrieved. Rule promote");
    await press("+30 days");
    await report().toBe("Nothing expired.");
    await useIt(3);
    await report().toContain("stays retrieved");
  });

  it("refuses a sentence that names a credential, until its label says that it holds none", async () => {
    await page.getByLabel("A sentence").fill("Passwords are hashed with bcrypt");
    await page.getByLabel("Kind").selectOption("decision");
    await press("Say it");
    await report().toContain("Rule secret");
    await page.getByLabel("Holds a secret").selectOption("no");
    await press("Say it");
    await report().toContain("Rule costly-to-change");
  });

  it("says when a date went unread", async () => {
    await say("I am in Lisbon until the conference ends.");
    await report().toContain("could not be read as a date");
  });

  it("puts the settings back on Start again", async () => {
    const budget = page.getByLabel("Resident budget");
    const before = await budget.inputValue();
    await budget.fill("40");
    await page.getByLabel("It came from a file").check();
    await press("Start again");
    expect([await budget.inputValue(), await page.getByLabel("It came from a file").isChecked()]).toEqual([
      before,
      false,
    ]);
  });

  it("shows the result of using a fact beside the button", async () => {
    await say("I am working on the checkout page.");
    await useIt(1);
    await shown(".fact .outcome").toContain("was recalled");
  });

  it("never makes a file's words resident", async () => {
    await page.getByLabel("It came from a file").check();
    await say("Remember that the staging port is 8443.");
    await report().toContain("Rule untrusted-source");
    await useIt(7);
    await shown(".fact .tag").toBe("retrieved");
  });

  it("corrects a fact, and cools one when the budget shrinks", async () => {
    await say("I prefer tea.");
    await page.getByLabel("A sentence").fill("I prefer coffee.");
    await press("Correct it to the sentence above");
    await shown(".fact").toMatch(/^I prefer coffee.*correct → resident \(was: I prefer tea/s);
    await say("My name is Ana.");
    await page.getByLabel("Resident budget").fill("40");
    await page.keyboard.press("Tab");
    await report().toMatch(/coffee.*is retrieved. Rule cool/);
  });

  it("keeps typed text as text", async () => {
    await page.getByLabel("A sentence").fill(`I like ${MARKUP}`);
    await page.getByLabel("Kind").selectOption("preference");
    await press("Say it");
    await shown(".fact").toContain(MARKUP);
    await expectNoMarkup();
  });
});

describe("Hermes beside ours", () => {
  it("puts our lines on the left and Hermes' on the right, with the same numbers and the licence", async () => {
    await visit("book/02.3-calling-the-model.html");
    const [ours, hermes] = [".ours", ".hermes"].map((side) => page.locator(".compare").first().locator(side));
    expect((await ours.boundingBox()).x).toBeLessThan((await hermes.boundingBox()).x);
    const numbers = async (side) => (await side.locator(".marked b").allInnerTexts()).sort();
    expect(await numbers(ours)).toContain("1");
    expect(await numbers(hermes)).toEqual(await numbers(ours));
    expect(await page.locator(".compare .licence").first().textContent()).toContain("Permission is hereby granted");
  });

  it("filters the annotated loop, picks out step 1, and opens a stretch's source", async () => {
    const { stretches } = JSON.parse(readFileSync(absolute("docs/hermes-loop.json"), "utf8"));
    const titles = (some) => some.map(({ title }) => expect.stringContaining(title));
    const visible = () => expect.poll(() => page.locator(".stretch:visible h3").allTextContents());
    await visit("hermes-loop.html");
    await visible().toEqual(titles(stretches));
    await page.getByRole("button", { name: /^ToolRunner \d+%/ }).click();
    await visible().toEqual(titles(stretches.filter(({ module }) => module === "ToolRunner")));

    await page.getByLabel("Pick out step 1's loop").check();
    await shown(".step-one:visible .listing").toMatch(/^\s*while /);
    await page.locator(".stretch:visible summary").first().click();
    await shown(".stretch details .marked").toMatch(/^\s*while /);
  });

  it("shows our lines beside a stretch, and keeps the filter and the place after a reload and after Back", async () => {
    await page.setViewportSize({ width: 1400, height: 800 });
    await visit("hermes-loop.html");
    await page.getByRole("button", { name: /^ToolRunner \d+%/ }).click();
    const count = await page.locator(".stretch:visible").count();
    const stretch = page.locator(".stretch:visible:has(a[href*='/source/'])").last();
    await stretch.locator("summary").click();
    const [ours, hermes] = [".beside", ".hermes"].map((side) => stretch.locator(`${side} .listing`));
    const [left, right] = [await ours.boundingBox(), await hermes.boundingBox()];
    expect(left.x + left.width).toBeLessThanOrEqual(right.x);

    async function expectSamePlace() {
      await expect.poll(() => page.locator(".stretch:visible").count()).toBe(count);
      await ours.waitFor();
      await expectInView(stretch);
    }
    await page.reload();
    await expectSamePlace();
    await stretch.locator("a[href*='/source/']").first().click();
    await expect.poll(() => page.locator(".line.linked").count()).toBeGreaterThan(1);
    await page.goBack();
    await expectSamePlace();
  });

  it("shows a stretch that the search finds, although the filter hid it", async () => {
    const { stretches } = JSON.parse(read("docs/hermes-loop.json"));
    const { title, from } = stretches.findLast(({ module }) => module === "LLMClient");
    await visit("hermes-loop.html?module=ToolRunner");
    await page.keyboard.press("/");
    await page.locator("#localsearch-input").fill(title);
    await page.locator("a.result[href*='hermes-loop']", { hasText: title }).first().click();
    await expectInView(page.locator(`#line-${from}`));
  });

  it("shows Hermes' line number beside the number of a match", async () => {
    await visit("book/01-core-loop.html");
    const gutter = page.locator(".compare .hermes i:has(b)").first();
    const number = await gutter.evaluate((each) => getComputedStyle(each, "::before").content);
    expect(number).toBe(`"${await gutter.getAttribute("data-line")}"`);
    expect(await gutter.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
  });
});

describe("the site", () => {
  it.each([
    ["--plan", "/reference/cli.html"],
    ["--model", "/reference/cli.html"],
    ["retries", "/hermes-map.html"],
    ["createAgent", "/api/five-module.html"],
  ])("finds the page that defines %s first or second", async (query, path) => {
    await visit("");
    await page.keyboard.press("/");
    await page.locator("#localsearch-input").fill(query);
    const firstTwo = () => page.locator("a.result").evaluateAll((all) => all.slice(0, 2).map((link) => link.pathname));
    await expect.poll(firstTwo).toContain(path);
  });

  it.each([
    ["createAgent", "/reference/api.html"],
    ["-p", "/reference/cli.html"],
    ["/plan", "/reference/cli.html"],
    ["--live", "/source/examples/"],
  ])("finds how to use %s first", async (query, path) => {
    await visit("");
    await page.keyboard.press("/");
    await page.locator("#localsearch-input").fill(query);
    const first = page.locator("a.result").first();
    await expect.poll(() => first.evaluate((link) => link.pathname)).toContain(path);
  });

  it("says that the search is loading", async () => {
    await page.route(/localSearchIndex/, () => {});
    await visit("");
    await page.keyboard.press("/");
    await page.locator("#localsearch-input").fill("loop");
    const message = () => page.locator(".results").evaluate((list) => getComputedStyle(list, "::before").content);
    await expect.poll(message).toContain("Loading");
  });

  it("lists a chapter's sections on a wide screen, and keeps the place after a reload", async () => {
    await page.setViewportSize({ width: 1440, height: 800 });
    await visit("book/03-skills.html");
    await press("On this page");
    await shown(".VPLocalNavOutlineDropdown .outline").toContain("Beside Hermes");
    await page.keyboard.press("Escape");
    await page.evaluate("scrollTo(0, 5000)");
    await page.reload();
    await expect.poll(() => page.evaluate("scrollY")).toBe(5000);
  });

  it.each([768, 860, 960, 1100])("fits the top bar in %i pixels", async (width) => {
    await page.setViewportSize({ width, height: 800 });
    for (const path of ["", "book/03-skills.html", "zh/book/03-skills.html"]) {
      await visit(path);
      const rightEdge = (all) => Math.max(...all.map((each) => each.getBoundingClientRect().right));
      expect(await page.locator(".VPNavBar :is(a, button):visible").evaluateAll(rightEdge)).toBeLessThanOrEqual(width);
    }
  });

  it("marks where the short route leaves a chapter, in both languages", async () => {
    await visit("book/03-skills.html");
    await shown(".short-route + h2").toContain("The package");
    await page.locator(".short-route a").last().click();
    await page.waitForURL(/04-plan-mode/);
    await visit("zh/book/testing.html");
    await shown(".short-route").toBe("速读路线跳过这一章。");
  });

  it("says on its first screen what it is, and offers three ways in", async () => {
    await visit("");
    await shown(".VPHero").toMatch(/book.*LLM.*Hermes Agent, a .*Read the book.*Build your own.*Import a layer/s);
  });

  it("cuts off no table on a phone, and wraps a transcript's sentences only once", async () => {
    await page.setViewportSize({ width: 390, height: 800 });
    for (const path of writtenPages().filter((each) => /^docs\/(zh\/)?book\//.test(each))) {
      await visit(routeOf(path).replace(/\.md$/, ".html"));
      const tables = page.locator("main table");
      const cut = await tables.evaluateAll(
        (all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length,
      );
      expect(cut, path).toBe(0);
    }
    await visit("book/05-agent-ignore.html");
    await shown(".transcript .row:has(br.soft):has-text('DENIED')").toMatch(/DENIED: [^\n]{100}/);
  });

  it("finds a page by search, by keyboard alone", async () => {
    await visit("");
    await page.keyboard.press("/");
    await page.locator("#localsearch-input").fill("Words that the book uses");
    await shown(".result.selected").toContain("Words that the book uses");
    await page.keyboard.press("Enter");
    await shown("main").toContain("a stored conversation");
  });

  it("leads from an excerpt to its lines in the source", async () => {
    await visit("");
    await page.locator(".excerpt a").first().click();
    await shown(".line.linked").toContain("function agentLoop");
  });

  it("fits every page on a phone, in dark mode", async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: "dark" });
    const apiPages = readdirSync(join(DIST, "api")).map((name) => `docs/api/${name.replace(/html$/, "md")}`);
    const pages = [...writtenPages(), ...apiPages, "packages/core-loop/src/loop.ts"];
    for (const path of pages) {
      await visit(routeOf(path).replace(/\.md$/, ".html"));
      const html = await page.locator("html").evaluate((root) => [root.classList.contains("dark"), root.scrollWidth]);
      expect(html, path).toEqual([true, 360]);
    }
  });
});

describe("the Chinese site", () => {
  const switchLanguage = () => page.locator(".language-switch").click();
  const address = () => expect.poll(() => page.url().slice(origin.length));

  it.each([
    ["", "zh/", 1280],
    ["book/03-skills.html", "zh/book/03-skills.html", 390],
    ["source/learn/stages/en/03-loop.html", "zh/source/learn/stages/zh/03-loop.html", 1280],
  ])("switches from /%s to /%s and back, %i pixels wide", async (english, chinese, width) => {
    await page.setViewportSize({ width, height: 800 });
    await visit(english);
    await switchLanguage();
    await shown("h1").toMatch(/\p{sc=Han}/u);
    await address().toBe(`/${chinese}`);
    expect(await page.locator("html").getAttribute("lang")).toBe("zh-CN");
    await switchLanguage();
    await shown("h1").not.toMatch(/\p{sc=Han}/u);
    await address().toBe(`/${english}`);
  });

  it("switches from a page that is only in English to the Chinese start page", async () => {
    await visit("reference/cli.html");
    await switchLanguage();
    await address().toBe("/zh/start.html");
  });

  it("keeps the stepper's place, and plays the Chinese run", async () => {
    const { scenes } = await runDemo("04-plan-mode", "zh");
    await visit("try/stepper.html?demo=04-plan-mode&scene=1");
    await press("Next");
    await switchLanguage();
    await shown(".event").toContain("这条消息开始了新的一轮");
    await press("下一个请求");
    await shown(".pieces").toMatch(/user 新增\s+.*\p{sc=Han}/u);
    expect(JSON.parse(await page.locator(".json").textContent())).toEqual(scenes[0].requests[0]);
  });

  it.each([
    ["技能", "/zh/book/03-skills.html"],
    ["退避", "/zh/book/02.3-calling-the-model.html"],
    ["提示词注入", "/zh/book/prompt-injection.html"],
    ["千问", "/zh/start.html"],
    ["DeepSeek密钥", "/zh/start.html"],
  ])("finds %s", async (query, path) => {
    await visit("zh/");
    await press("搜索");
    await page.locator("#localsearch-input").fill(query);
    const firstThree = () => page.locator("a.result").evaluateAll((all) => all.slice(0, 3).map((a) => a.pathname));
    await expect.poll(firstThree).toContain(path);
  });

  it("labels a link to an English page, and no other", async () => {
    await visit("zh/start.html");
    const labelOf = (name) =>
      page.locator(`main a:text-is("${name}")`).evaluate((link) => getComputedStyle(link, "::after").content);
    expect(await labelOf("模型服务商")).toBe('"英文"');
    expect(await labelOf("术语表")).toBe("none");
  });

  it("lines up the bars of a transcript, and colours its Chinese labels", async () => {
    await visit("zh/book/04-plan-mode.html");
    const bars = page.locator(".transcript .bar");
    const edges = await bars.evaluateAll((all) => all.map((bar) => Math.round(bar.getBoundingClientRect().right)));
    expect(new Set(edges).size).toBe(1);
    await shown(".transcript .bar.yellow").toContain("已拒绝");
  });

  it("has Chinese examples in the memory playground that fire the same rules", async () => {
    await visit("zh/try/memory.html");
    const rules = ["costly-to-change", "kind-table", "stated-expiry", "user-said-so", "secret", "cheap-to-rebuild"];
    for (const [index, rule] of rules.entries()) {
      await page.locator(".examples button").nth(index).click();
      await shown(".rules .layer").toBe(rule);
      await shown(".memory [role=status]").toMatch(new RegExp(`规则 ${rule}：[^a-z]+。$`));
    }
    await page.getByLabel("常驻预算").fill("20");
    await page.keyboard.press("Tab");
    await shown(".memory [role=status]").toContain("检索。规则 cool");
  });

  it("gives the memory playground's date ranges and errors in Chinese", async () => {
    await visit("zh/try/memory.html");
    await page.locator(".memory input[maxlength]").first().fill("我下周出差。");
    await page.keyboard.press("Enter");
    await shown(".fact").toMatch(/\d 至 \d/);
    await page.getByLabel("常驻预算").fill("-1");
    await page.keyboard.press("Tab");
    await shown(".memory [role=status]").toContain("预算必须是");
  });

  it("judges a Chinese path in the AgentIgnore playground", async () => {
    await visit("zh/try/agent-ignore.html");
    await page.getByRole("textbox", { name: /^规则/ }).fill("文档::R");
    await page.getByLabel("路径", { exact: true }).fill("文档/说明.md");
    await shown(".card").toMatch(/保留 R\s.*不能写：第 1 行/s);
    await page.getByRole("textbox", { name: /^规则/ }).fill("!文档");
    await shown(".card").toMatch(/^第 1 行：无法理解“!文档”。[^a-z]+$/);
  });

  it("gives the same keys and default models as the table of providers", () => {
    const rows = [...read("docs/zh/start.md").matchAll(/^\| .* \| (`\w+_API_KEY`) \| (`\w+`) \| (`.*`) \|$/gm)];
    expect(rows).toHaveLength(4);
    for (const [, key, provider, model] of rows) {
      expect(read("docs/reference/providers.md")).toMatch(new RegExp(`\\| ${provider} \\| ${key}.* \\| ${model} \\|`));
    }
  });
});
