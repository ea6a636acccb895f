import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  DESKTOP,
  PHONE,
  background,
  freePort,
  openPage,
  picture,
  placeOf,
  serve,
  shows,
  swipe,
} from "./harness.js";

const CODE = /\w{4}-\w{4}-\w{4}/;
const ranked = (server) => JSON.parse(server.ssh("rank --people --json")).name;

async function signUp(page, name) {
  await shows(page, "Choose a name");
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
  await shows(page, "Playing as");
}

test("on a desktop: sign up, play, reload, link a key, and watch the game", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, DESKTOP, server.url);
  const click = async (words) => page.mouse.click(...(await placeOf(page, words)));
  await signUp(page, "Ana");
  await picture(page, "desktop-title");
  await click("Play  ");
  await shows(page, "Press an arrow key");
  for (const key of ["-", "-", "-", "ArrowDown"]) await page.keyboard.press(key);
  await page.reload();
  await shows(page, "Paused");
  await picture(page, "desktop-paused");
  await page.keyboard.press("s");
  await shows(page, "Saved.");
  await picture(page, "desktop-over");

  await page.keyboard.press("t");
  await click("Records");
  await click("Link another key");
  const [code] = (await shows(page, CODE)).match(CODE);
  assert.match(server.ssh(`link ${code}`), /Ana's/);
  assert.equal(ranked(server), "Ana");
  await page.keyboard.press("Escape");
  await click("Keys and browsers");
  await shows(page, /on Linux.*this one/);
  await picture(page, "desktop-keys");

  await page.getByRole("link", { name: "Tables" }).click();
  await picture(page, "desktop-tables");
  await page.getByRole("link", { name: "Ana" }).first().click();
  await picture(page, "desktop-player");
  await page.locator("a[href^='/games/']").first().click();
  await page.getByRole("button", { name: "start, end Home" }).waitFor();
  await page.keyboard.press(",");
  await page.getByRole("button", { name: "start, end Home" }).click();
  await shows(page, /step +0 of/);
  const [x, y] = await placeOf(page, "step ");
  await page.mouse.click(x + 400, y);
  await shows(page, /step +[1-9]\d* of/);
  await picture(page, "desktop-replay");
  await page.getByRole("link", { name: "Beat this" }).click();
  await shows(page, "Press an arrow key");

  await page.keyboard.press("t");
  await click("Today's challenge");
  await shows(page, "Champions League");
  await page.keyboard.press("ArrowDown");
  await shows(page, "Saved.");
  await page.context().grantPermissions(["clipboard-read"]);
  await page.keyboard.press("y");
  await shows(page, /cop(y|ied)/i);
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /Zmica/);
  await page.goto(`${server.url}/wall`);
  await shows(page, "Ana");
  await picture(page, "desktop-wall");
});

test("a desktop and a phone meet in the field", async (t) => {
  const server = await serve(t);
  const [desktop, phone] = [
    await openPage(t, DESKTOP, server.url),
    await openPage(t, PHONE, server.url),
  ];
  await signUp(desktop, "Ana");
  await signUp(phone, "Boris");
  await desktop.mouse.click(...(await placeOf(desktop, "Field")));
  await phone.touchscreen.tap(...(await placeOf(phone, "Field")));
  for (const page of [desktop, phone]) await shows(page, /Place +\d+\w\w of 1\d/);
  await desktop.keyboard.press("ArrowLeft");
  await swipe(phone, 0, 40);
  await picture(desktop, "desktop-field");
  await picture(phone, "phone-field");
  for (const page of [desktop, phone]) await shows(page, /Best +\d/);
  for (const page of [desktop, phone]) await page.keyboard.press("t");
  const table = () => server.ssh("rank --mode field");
  for (let tries = 0; tries < 200 && !/Ana.*Boris|Boris.*Ana/s.test(table()); tries += 1);
  assert.match(table(), /Ana.*Boris|Boris.*Ana/s);
});

test("on a phone: type a name, swipe, turn it, and never scroll or zoom", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, PHONE, server.url);
  const tap = (name) => page.getByRole("button", { name, exact: true }).tap();
  await tap("keyboard");
  await page.keyboard.insertText("Željkx");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText("o");
  await shows(page, "Željko");
  await picture(page, "phone-name");
  await tap("done");
  await shows(page, "Playing as");
  await picture(page, "phone-title");
  await page.touchscreen.tap(...(await placeOf(page, "Play  ")));
  await shows(page, "Press an arrow key");
  for (let slower = 0; slower < 4; slower += 1) await tap("speed -");
  await picture(page, "phone-ready");
  await swipe(page, 0, 40);
  await page
    .locator("#text")
    .filter({ hasNotText: "Press an arrow key" })
    .waitFor({ state: "attached" });
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await shows(page, "Paused");
  await page.setViewportSize({ width: 844, height: 340 });
  await page.reload();
  await shows(page, "Paused");
  await picture(page, "phone-sideways");
  await tap("Down");
  await shows(page, "Saved.");
  await page.setViewportSize(PHONE.viewport);
  await page.waitForFunction(() => document.querySelector("#screen").clientWidth <= innerWidth);
  await picture(page, "phone-over");
  await tap("leaderboard");
  await shows(page, "Željko");
  await swipe(page, 0, -150);
  await picture(page, "phone-leaderboard");
  assert.deepEqual(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);
  const canvas = await page
    .locator("#screen")
    .evaluate((it) => [it.width, it.getBoundingClientRect().width * devicePixelRatio]);
  assert.equal(canvas[0], Math.round(canvas[1]), "a pixel of the canvas is a pixel of the screen");

  await tap("title");
  await page.touchscreen.tap(...(await placeOf(page, "Today's challenge")));
  await shows(page, "Press an arrow key");
  await picture(page, "phone-daily");
  await tap("quit");
  await tap("Play");
  await shows(page, "Playing as");
  await page.goto(`${server.url}/players/željko`);
  await page.locator("a[href^='/games/']").first().tap();
  await shows(page, "step");
  await picture(page, "phone-replay");
  assert.equal(ranked(server), "Željko");
});

test("the tables need no script, and the whole page is under 30 KB gzipped", async (t) => {
  const server = await serve(t);
  const page = await openPage(t, { ...PHONE, javaScriptEnabled: false }, `${server.url}/rank`);
  await page.getByLabel("Among").selectOption("everyone");
  await page.getByRole("button", { name: "Show" }).click();
  await page.getByText("(simulated)").first().waitFor();
  await picture(page, "phone-tables");

  const bodies = [];
  const arcade = await page.context().browser().newPage(DESKTOP);
  arcade.on("response", (response) => bodies.push(response.body()));
  await arcade.goto(server.url);
  await shows(arcade, "Choose a name");
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  t.diagnostic(`${bodies.length} files, ${bytes} bytes gzipped`);
  assert.ok(bodies.length >= 5 && bytes < 30_000);
});

test("behind nginx with TLS, set up as the manual says", async (t) => {
  const [server, port] = [await serve(t, "--trusted-proxy", "127.0.0.1"), await freePort()];
  server.run(
    "openssl",
    ..."req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout tls.key -out tls.crt".split(
      " ",
    ),
  );
  const site = readFileSync("../../docs/hosting/web.md", "utf8")
    .match(/```nginx\n(.*?)```/s)[1]
    .replace("443", `127.0.0.1:${port}`)
    .replaceAll("/etc/ssl/zmica", join(server.folder, "tls"))
    .replace("http://127.0.0.1:8080", server.url);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  const settings = `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join(" ")} ${site} }`;
  writeFileSync(join(server.folder, "nginx.conf"), settings);
  background(t, "/usr/sbin/nginx", ["-p", server.folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  const url = `https://localhost:${port}`;
  // From another address of this machine, and with one that is made up.
  const wrongCode = [
    "-kso/dev/null",
    "--retry",
    "20",
    "--retry-connrefused",
    "--interface",
    "127.0.0.7",
    `https://127.0.0.1:${port}/link`,
  ];
  server.run(
    "curl",
    ...wrongCode,
    "-HX-Forwarded-For: 192.0.2.1",
    "-HOrigin: https://example.com",
    "-dcode=x",
  );

  const page = await openPage(t, { ...DESKTOP, ignoreHTTPSErrors: true }, url);
  await signUp(page, server.ssh("link").trim());
  const [{ name, secure, httpOnly, sameSite }] = await page.context().cookies();
  assert.deepEqual([name, secure, httpOnly, sameSite], ["__Host-zmica", true, true, "Lax"]);
  await page.reload();
  await page.getByRole("link", { name: "ssh-user" }).waitFor();
  assert.match(server.log, /refused.*Origin.*127\.0\.0\.7/);
  assert.doesNotMatch(server.log, /192\.0\.2\.1/);
});
