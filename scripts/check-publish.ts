/**
 * Rehearses a release: publishes every package to a Verdaccio registry on this machine, then installs one layer from it
 * by name and uses it. Nothing reaches npm. Run `pnpm build` first.
 */
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { Server } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { download, PACKAGES, ROOT, run, SCOPE } from "./workspace.ts";

const USE_THE_LAYER = `
  import { mountLayers } from "@mini-hermes/five-module/layer";
  import { planMode } from "@mini-hermes/plan-mode";
  const mounted = await mountLayers([planMode({ start: true })]);
  console.log(await mounted.guarded({ name: "save" }, () => "Saved.")({}));
  await mounted.close();`;

const scratch = mkdtempSync(join(tmpdir(), "mini-hermes-publish-"));
// Verdaccio 6.9 needs Node 22.
const { runServer } = createRequire(join(await download("verdaccio", "6.8.0"), "index.js"))("verdaccio");
const server: Server = await runServer({
  self_path: join(scratch, "config.yaml"),
  storage: join(scratch, "storage"),
  web: { enable: false },
  log: { type: "stdout", level: "error" },
  // There is no uplink, so a package that was not published here cannot come from anywhere else.
  uplinks: {},
  packages: { [`${SCOPE}*`]: { access: "$all", publish: "$all" } },
});

try {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `//127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const registry = `http:${address}`;
  // npm publishes only with a token. This registry lets anyone publish, so any text will do.
  const npmrc = `@mini-hermes:registry=${registry}\n${address}:_authToken=unused\n`;
  writeFileSync(join(scratch, "npmrc"), npmrc);
  const env = { npm_config_userconfig: join(scratch, "npmrc"), NPM_CONFIG_USERCONFIG: join(scratch, "npmrc") };

  await run("pnpm", ["--recursive", "publish", "--no-git-checks", "--registry", registry], ROOT, env);
  for (const { name, version } of PACKAGES.values()) {
    const published = await (await fetch(`${registry}${name}/${version}`)).text();
    assert.equal(JSON.parse(published).version, version, `${name} was not published.`);
    assert.doesNotMatch(published, /workspace:|mini-hermes-source":/, `The manifest of ${name} needs the checkout.`);
  }

  const project = join(scratch, "project");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  writeFileSync(join(project, ".npmrc"), npmrc);
  await run("npm", ["install", "--no-audit", `${SCOPE}plan-mode`], project);
  assert.ok(existsSync(join(project, "node_modules", SCOPE, "plan-mode/dist/index.d.ts")), "It has no types.");
  const printed = await run(process.execPath, ["--input-type=module", "--eval", USE_THE_LAYER], project);
  assert.match(printed, /^DENIED: Plan mode is on/);
  console.log(
    `Published ${PACKAGES.size} packages to a local registry. plan-mode installs from it by name, and works.`,
  );
} finally {
  server.close();
  server.closeAllConnections();
  rmSync(scratch, { recursive: true, force: true });
}
