/** The page in real Chromium, against the real command. These run when TEST_CHROMIUM is set. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { asRealModel, modelWith, serverProcess } from "./harness.ts";

const MARKUP = '<img src="x" onerror="window.ran=1"><b>bold</b>';
const poll = (read) => expect.poll(read, { timeout: 30_000 });

describe.runIf(process.env.TEST_CHROMIUM)("the page", { timeout: 120_000 }, () => {
  let browser;
  beforeAll(async () => {
    const executablePath = ["chromium", "chromium-browser", "google-chrome"]
      .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
      .find(existsSync);
    if (!executablePath) throw new Error("Put chromium or google-chrome on the PATH.");
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  async function visit(url, options) {
    const context = await browser.newContext(options);
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().message));
    onTestFinished(() => context.close().then(() => expect(errors).toEqual([])));
    return tab(context, url);
  }

  async function tab(context, url) {
    const page = await context.newPage();
    const idle = () => page.locator('#log[aria-busy="false"]').waitFor();
    await page.goto(url);
    await idle();
    async function say(text) {
      await page.keyboard.insertText(text);
      await page.keyboard.press("Enter");
    }
    return { page, idle, say, messages: () => page.locator("#log p").allTextContents() };
  }

  it("says that it is scripted, and keeps a confirmation through a reload and a restart, all by keyboard", async () => {
    const server = await serverProcess({});
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    const { page, idle, say, messages } = await visit(server.url);
    expect(await page.getByText("replies are scripted").isVisible()).toBe(true);
    await say("Refund order 7");
    const question = page.getByRole("region", { name: "Refund order 7 (Sencha, 100 g, $18)?" });
    await question.waitFor();
    await page.keyboard.press("Enter");
    await page.reload();
    await question.waitFor();

    await server.stop();
    await page.getByRole("button", { name: "Yes" }).click();
    await page.getByText("The connection was lost").waitFor();
    const restarted = await serverProcess(server.env);
    await page.reload();
    await question.waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await poll(messages).toEqual(["Refund order 7", expect.stringMatching(/has been refunded/)]);
    await idle();
    expect([
      await question.isVisible(),
      `${server.output()}${restarted.output()}`.match(/Refund confirmed/g).length,
    ]).toEqual([false, 1]);

    const stranger = await visit(page.url());
    await stranger.say("Where is order 7?");
    await poll(stranger.messages).toEqual(["Where is order 7?", expect.stringMatching(/was delivered/)]);

    await page.getByRole("combobox").focus();
    await page.keyboard.press("ArrowDown");
    await poll(messages).toEqual([]);
    expect(await restarted.stop("SIGTERM")).toEqual([0, null]);
  });

  it("with a key, shows markup as text, fits a dark phone, keeps a refused message and survives a closed tab", async () => {
    const long = `${MARKUP} ${"x".repeat(300)}`;
    const model = await modelWith({ [MARKUP]: long, slow: { text: `Half ${MARKUP}`, end: "stall" } });
    const { url } = await serverProcess(asRealModel(model));
    const { page, idle, say, messages } = await visit(url, {
      viewport: { width: 320, height: 560 },
      colorScheme: "dark",
    });
    expect(await page.getByText("replies are scripted").isVisible()).toBe(false);

    await say(MARKUP);
    await poll(messages).toEqual([MARKUP, long]);
    await idle();
    const look = await page.evaluate(() => ({
      overflow: [document.documentElement, document.getElementById("log")].map((e) => e.scrollWidth - e.clientWidth),
      text: getComputedStyle(document.body).color,
    }));
    expect(look).toEqual({ overflow: [0, 0], text: "rgb(255, 255, 255)" });

    await say("y".repeat(2001));
    await page.getByRole("alert").getByText("too long").waitFor();
    expect(await page.getByRole("textbox").inputValue()).toHaveLength(2001);

    await page.getByRole("textbox").clear();
    await say("slow");
    await poll(messages).toEqual([MARKUP, long, "slow", `Half ${MARKUP}`]);
    expect(await page.locator("img, b").count()).toBe(0);
    await page.close();
    const reopened = await tab(page.context(), url);
    expect(await reopened.messages()).toEqual([MARKUP, long, "slow", expect.stringContaining(`Half ${MARKUP}`)]);
  });
});
