/** The built site in real Chromium. Every test also fails on a script error, or on a request to another host. */
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { runDemo } from "../scripts/demos.ts";
import { absolute, writtenPages } from "../scripts/repository.ts";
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
    const { scenes } = await runDemo("04-plan-mode");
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

  it("has a request for every model call of every demo, children's included", async () => {
    await visit("try/stepper.html");
    const demos = await page
      .getByRole("combobox", { name: "Demo" })
      .evaluate((select) => [...select.options].map(({ value }) => value));
    expect(demos.length).toBeGreaterThan(7);
    for (const demo of demos) {
      const scenes = JSON.parse(readFileSync(absolute(`docs/.vitepress/recordings/demos/${demo}.json`), "utf8"));
      for (const { title, frames } of scenes) {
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
    await report().toContain("is resident. Rule promote");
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
    await say(`I like ${MARKUP}`);
    await shown(".fact").toContain(MARKUP);
    await expectNoMarkup();
  });
});

describe("the site", () => {
  it("finds a page by search, by keyboard alone", async () => {
    await visit("");
    await page.keyboard.press("/");
    await page.locator("#localsearch-input").fill("seat belt");
    await shown(".result.selected").toMatch(/seat belt/i);
    await page.keyboard.press("Enter");
    await shown("main").toContain("This is a seat belt, not a sandbox");
  });

  it("leads from an excerpt to its lines in the source", async () => {
    await visit("");
    await page.locator(".excerpt a").first().click();
    await shown(".line.linked").toContain("function agentLoop");
  });

  it("fits every page on a phone, in dark mode", async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: "dark" });
    const pages = [...writtenPages(), "docs/api/five-module.md", "packages/core-loop/src/loop.ts"];
    for (const path of pages) {
      await visit(routeOf(path).replace(/\.md$/, ".html"));
      const html = await page.locator("html").evaluate((root) => [root.classList.contains("dark"), root.scrollWidth]);
      expect(html, path).toEqual([true, 360]);
    }
  });
});
