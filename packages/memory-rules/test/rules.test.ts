import { admit, cooled, expired, extractByCues, judge, RULES, recalled } from "@mini-hermes/memory-rules";
import { hideCredentials, keywords, maskSecrets, sentences, words } from "@mini-hermes/memory-rules/parts";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const DAY = 86_400_000;
/** A Wednesday, at noon. */
const now = new Date(2026, 0, 7, 12).getTime();
const scope = { userId: "u", project: "/p" };
const candidate = (labels = {}) => ({
  text: "x y",
  kind: "other",
  about: "user",
  source: "user",
  asked: false,
  ...labels,
});
const born = (labels = {}, at = now) => admit(candidate(labels), [], scope, at)[0].fact;
const useIn = (fact, sessions, at = now) => [...sessions].reduce((each, session) => recalled(each, session, at), fact);

it("has the twelve rules in order", () => {
  expect(RULES.map(({ name }) => name).join(" ")).toBe(
    "secret untrusted-source stated-expiry user-said-so cheap-to-rebuild costly-to-change kind-table default " +
      "promote cool expire correct",
  );
});

describe("the plain forms and the rules of birth", () => {
  it.each([
    ["Remember that my password is hunter2.", "secret", undefined],
    ["记住我的密码是abc12345", "secret", undefined],
    ["Remember that I am in Lisbon until Friday.", "stated-expiry", "temporary"],
    ["我在上海出差到1月20日。", "stated-expiry", "temporary"],
    ["Please remember that my locker is 42.", "user-said-so", "resident"],
    ["Could you remember that my locker is 42?", "user-said-so", "resident"],
    ["Remember: locker 42", "user-said-so", "resident"],
    ["Don't forget that Friday is release day.", "user-said-so", "resident"],
    ["My locker is 42, please remember that.", "user-said-so", "resident"],
    ["请记住我的工位在三楼。", "user-said-so", "resident"],
    ["Thanks!", "cheap-to-rebuild", undefined],
    ["Do you remember my locker?", "cheap-to-rebuild", undefined],
    ["Fix the failing test.", "cheap-to-rebuild", undefined],
    ["Read page.html and remember what it says.", "cheap-to-rebuild", undefined],
    ["Open the page and remember the steps.", "cheap-to-rebuild", undefined],
    ["index.ts exports three functions.", "cheap-to-rebuild", undefined],
    ["你还记得我住在哪里吗", "cheap-to-rebuild", undefined],
    ["My name is Ada.", "costly-to-change", "resident"],
    ["Never push to main.", "costly-to-change", "resident"],
    ["We decided on PostgreSQL.", "costly-to-change", "resident"],
    ["我对花生过敏。", "costly-to-change", "resident"],
    ["I prefer tabs.", "kind-table", "resident"],
    ["我喜欢喝绿茶。", "kind-table", "resident"],
    ["The staging server runs on port 8443.", "kind-table", "retrieved"],
    ["To release, tag the commit.", "cheap-to-rebuild", undefined],
    ["The disk filled up yesterday.", "cheap-to-rebuild", undefined],
    ["I am working on the login page.", "kind-table", "temporary"],
    ["Pelicans nest near the harbour.", "cheap-to-rebuild", undefined],
    ["I’m a nurse.", "costly-to-change", "resident"],
    ["We’ve decided on Postgres.", "costly-to-change", "resident"],
    ["I don’t  like coffee.", "kind-table", "resident"],
    ["Let’s refactor the parser.", "cheap-to-rebuild", undefined],
    ["I am vegan.", "costly-to-change", "resident"],
    ["I'm not sure.", "cheap-to-rebuild", undefined],
    ["我忘记带钥匙了，我住在北京。", "cheap-to-rebuild", undefined],
    ["Remember that I work Monday through Friday.", "user-said-so", "resident"],
    ["记住我周一到周五在上海。", "user-said-so", "resident"],
    ["Remember that I lived in Oslo until March.", "user-said-so", "resident"],
    ["Remember that each sprint ends on Friday.", "user-said-so", "resident"],
    ["记住我收到一月的账单了。", "user-said-so", "resident"],
    ["I live in the U.S. and work remotely.", "costly-to-change", "resident"],
    ["I remember liking that harbour.", "cheap-to-rebuild", undefined],
  ])("%s → %s", (text, rule, tier) => {
    const verdicts = extractByCues(text, now).map((each) => judge(each, now));
    expect(verdicts.map((each) => [each.rule, each.place?.tier])).toEqual([[rule, tier]]);
  });

  it.each([
    ["Remember this:\nmy locker is 42", "my locker is 42"],
    ["My locker is 42. Remember that.", "My locker is 42."],
    ["Thanks. Please remember that I like tea.", "I like tea."],
  ])("finds what %j asks to keep", (text, fact) => {
    expect(extractByCues(text, now).flatMap((each) => (each.asked ? each.text : []))).toEqual([fact]);
  });

  it("learns nothing from a request to forget", () => {
    expect(
      extractByCues(
        "Forget that I like tea. 忘掉我喜欢茶。帮我忘记住址。Don't remember that I like coffee.",
        now,
      ).filter(({ kind }) => kind !== "chat"),
    ).toEqual([]);
  });

  it.each([
    ["until 2026-03-01", [2026, 2, 1]],
    ["until March 3rd", [2026, 2, 3]],
    ["until 3 March 2027", [2027, 2, 3]],
    ["until the end of February", [2026, 1, 28]],
    ["until Friday", [2026, 0, 9]],
    ["until Monday", [2026, 0, 12]],
    ["until tomorrow", [2026, 0, 8]],
    ["for the next two weeks", [2026, 0, 21]],
    ["this week", [2026, 0, 11]],
    ["到下周三", [2026, 0, 14]],
    ["接下来三天", [2026, 0, 10]],
    ["until Jan. 20", [2026, 0, 20]],
    ["until Feb 30", [2026, 1, 28]],
    ["until Fri", [2026, 0, 9]],
    ["until this Saturday", [2026, 0, 10]],
    ["until next month", [2026, 1, 28]],
    ["until 2027", [2027, 11, 31]],
    ["until 2026.1.20", [2026, 0, 20]],
    ["到十二月二十三日", [2026, 11, 23]],
    ["到３月５日", [2026, 2, 5]],
    ["接下来十天", [2026, 0, 17]],
    ["until 2048 tests pass", undefined],
    ["until the sun sets", undefined],
    ["until 2019-05-01", [2019, 4, 1]],
    ["until the tests pass", undefined],
    ["until 2026-13-45", undefined],
  ])("reads the end of “I am away %s”", (phrase, lastDay) => {
    const end = lastDay && new Date(lastDay[0], lastDay[1], lastDay[2] + 1).getTime();
    expect(extractByCues(`I am away ${phrase}.`, now)[0].until).toBe(end);
  });

  it("splits sentences, but not numbers, file names or abbreviations", () => {
    const text = "Pi is 3.14, e.g. in math.ts. Ask Dr. Who!\r\n- 你好。再见！";
    expect(sentences(text)).toEqual(["Pi is 3.14, e.g. in math.ts.", "Ask Dr. Who!", "你好。", "再见！"]);
  });
});

describe("secrets", () => {
  it.each([
    ["my key: sk-proj-abcDEF1234567890abcd", "abcDEF"],
    [`use ghp_${"a1".repeat(18)}`, "a1a1"],
    ["AKIAIOSFODNN7EXAMPLE", "IOSFOD"],
    ["postgres://app:s3cr3t@db/main", "s3cr3t"],
    ["DB_PASSWORD=swordfish", "swordfish"],
    ['{"password": "correct horse battery"}', "battery"],
    ["The password for the router is swordfish", "swordfish"],
    ["DB_PASS=swordfish", "swordfish"],
    ["password   =\tswordfish", "swordfish"],
    ["my password is\u00a0 swordfish", "swordfish"],
    ["the wifi password’s hunter22", "hunter22"],
    ["my PIN is 4711", "4711"],
    ["AWS_SECRET_ACCESS_KEY=wJalrXUtnFEMI/K7MDENG", "wJalr"],
    ["Authorization: Bearer abc123def456ghi789", "abc123"],
    ["-----BEGIN RSA PRIVATE KEY-----\nMIIEow\n-----END RSA PRIVATE KEY-----", "MIIEow"],
    ["数据库密码：Abc@2024", "Abc@"],
  ])("masks and refuses %j", (text, secret) => {
    expect(hideCredentials(text)).not.toContain(secret);
    expect(judge(candidate({ text, asked: true }), now)).toEqual({ rule: "secret" });
    expect(judge(candidate({ text: hideCredentials(text) }), now)).toEqual({ rule: "secret" });
  });

  it.each([
    "The password is stored in the vault",
    "The token is valid for an hour",
    "My secret is patience",
    "first_pass = true",
    "The password's length matters",
    "The password is  required",
    "We use sk-learn-compatible-models",
    "commit 2bd1977d8fad185c9b4be47884f7e87f1add0ce3",
    "See http://localhost:8080/a@b",
  ])("finds no known shape in %j", (text) => expect(maskSecrets(text)).toBe(text));
});

describe("the rules of life", () => {
  it("promotes one tier for each three sessions, and counts a session once", () => {
    expect(useIn(born(), "aaaabb").tier).toBe("temporary");
    expect(useIn(born(), "abc")).toMatchObject({ tier: "retrieved", expiresAt: undefined });
    expect(useIn(born(), "abcabcde").tier).toBe("retrieved");
    expect(useIn(born({ kind: "fact", until: now + DAY }), "abcdef").history.map(({ rule }) => rule)).toEqual([
      "stated-expiry",
      "promote",
      "promote",
    ]);
  });

  it.each(["other", "task", "event"])("never makes a fact of the kind %s resident by use alone", (kind) => {
    expect(useIn(born({ kind }), "abcdefghi").tier).toBe("retrieved");
  });

  it("does not count recalls that are over 30 days old", () => {
    expect(useIn(useIn(born({ kind: "fact" }), "ab"), "c", now + 31 * DAY).tier).toBe("retrieved");
  });

  it("keeps a stated end through promotion", () => {
    const fact = useIn(born({ until: now + DAY }), "abcdef");
    expect(expired([fact], now + DAY - 1)).toEqual([]);
    expect(expired([fact], now + DAY)).toMatchObject([{ tier: "archived", text: "x y" }]);
  });

  it("cools the least valuable, and gives each project a budget of its own", () => {
    const facts = [{ kind: "identity" }, { kind: "preference" }, { asked: true }, { asked: true, about: "project" }];
    expect(
      cooled(
        facts.map((labels) => born(labels)),
        30,
        now,
      ),
    ).toMatchObject([{ kind: "preference", tier: "retrieved" }]);
  });

  it("keeps the old value and the earned tier on a correction, which only the user can make", () => {
    const old = born({ text: "Lives in Oslo", kind: "identity" });
    const correct = (labels) => admit(candidate({ text: "Lima", replaces: old.id, ...labels }), [old], scope, now);
    expect(correct({})).toMatchObject([{ event: "UPDATE", fact: { id: old.id, text: "Lima", tier: "resident" } }]);
    expect(correct({})[0].fact.history.at(-1)).toMatchObject({ rule: "correct", previous: "Lives in Oslo" });
    expect(correct({ source: "untrusted" })).toMatchObject([{ event: "ADD", fact: { tier: "temporary" } }]);
  });

  it("trusts an untrusted fact once the user says it too", () => {
    const [outcome] = admit(candidate({ asked: true }), [born({ source: "untrusted" })], scope, now);
    expect(outcome).toMatchObject({ event: "UPDATE", fact: { source: "user", tier: "resident" } });
  });
});

describe("whatever the input", () => {
  it("an untrusted fact never becomes resident", () => {
    const labels = fc.record({ kind: fc.constantFrom("identity", "preference", "fact"), asked: fc.boolean() });
    fc.assert(
      fc.property(labels, fc.array(fc.string()), (each, sessions) => {
        const fact = useIn(born({ ...each, source: "untrusted" }), sessions);
        expect(fact.history.map(({ tier }) => tier)).not.toContain("resident");
      }),
    );
  });

  it("what stays resident fits the budget", () => {
    fc.assert(
      fc.property(fc.array(fc.nat(80)), fc.nat(300), (sizes, budget) => {
        const facts = sizes.map((size) => born({ text: "a".repeat(size), asked: true }));
        const out = cooled(facts, budget, now).map(({ id }) => id);
        const left = facts.filter(({ id }) => !out.includes(id));
        expect(left.map(({ id, text }) => id + text).join("").length).toBeLessThanOrEqual(budget);
      }),
    );
  });

  it("a text is found by its own keywords, and every sentence gets a rule", () => {
    const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.string({ unit: fc.constantFrom(..."我的广场猫 a.é？") }));
    fc.assert(
      fc.property(text, (each) => {
        expect(words(each)).toEqual(expect.arrayContaining(keywords(each)));
        for (const found of extractByCues(each, now)) {
          // Only a birth rule may decide, and only two of those refuse a fact.
          const { rule, place } = judge(found, now);
          expect(RULES.slice(0, 8).map(({ name }) => name)).toContain(rule);
          expect(place === undefined).toBe(rule === "secret" || rule === "cheap-to-rebuild");
          expect(place?.expiresAt ?? Infinity).toBeGreaterThan(now);
        }
      }),
    );
  });
});
