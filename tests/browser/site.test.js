// Needs `trunk build --release` first.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromiumOnly } from "./browsers.js";
import { DIST } from "./host.js";
import { CANVAS, FIRST_FOUND, LIBRARY_GLIDER, PHONE, openSite, until } from "./site.js";

const site = await openSite();
after(site.close);

const PHONE_FILE_MENU = [28, 16];

test("a glider is stamped, run, brought back by a reload and shared by a link", async () => {
  const visit = await site.visit();
  await visit.load(site.address);
  await visit.titled("Random colony");
  await visit.command("Clear");
  await visit.click(...LIBRARY_GLIDER);
  await visit.click(...CANVAS);
  const stamped = await visit.dish((dish) => dish.population === "5");
  await visit.press("Enter");
  await visit.dish((dish) => Number(dish.generation) >= 4);
  await visit.press("Enter", "g");
  await visit.enter("2000");
  const flown = await visit.dish((dish) => dish.generation === "2000");
  assert.notEqual(flown.cells.text, stamped.cells.text);

  await visit.load(site.address);
  await visit.titled("•");
  const link = await visit.copied("Copy link");

  const friend = await site.visit();
  await friend.load(link);
  await friend.titled("Untitled");
  const shared = await friend.saved();
  assert.deepEqual([shared.cells, shared.generation, shared.grid, shared.view], [flown.cells, "2000", "T100,60", flown.view]);

  await visit.load(`${site.address}#p=<img src=x onerror=alert(1)>`);
  await visit.titled("• Untitled");
  assert.equal((await visit.dish(() => true)).cells.text, flown.cells.text);
  await visit.load(`${site.address}#pulsar`);
  await visit.titled("Pulsar");
  assert.deepEqual([...visit.problems, ...friend.problems], []);
  await Promise.all([visit.context.close(), friend.context.close()]);
});

test("files come in by the picker and by dropping, and a shape is kept", async () => {
  const visit = await site.visit();
  await visit.load(site.address);
  await visit.titled("Random colony");
  const [chooser] = await Promise.all([visit.page.waitForEvent("filechooser"), visit.press("Control+o")]);
  await chooser.setFiles({ name: "row.rle", mimeType: "text/plain", buffer: Buffer.from("7o!") });
  await visit.dish((dish) => dish.population === "7");
  await visit.drop("longer.rle", "9o!");
  await visit.titled("longer.rle");
  await visit.command("Save as a shape");
  await visit.enter("Row of nine");
  await until(() => visit.files("shapes/row-of-nine"), (files) => files.length === 1);
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
});

test("text is pasted, a zip is kept, and the browser keeps its own keys", async () => {
  const visit = await site.visit();
  await visit.load(site.address);
  await visit.titled("Random colony");
  await visit.command("Clear");
  await visit.page.evaluate(() => navigator.clipboard.writeText("11o!"));
  await visit.press("Control+v");
  await visit.click(...CANVAS);
  await visit.dish((dish) => dish.population === "11");

  await visit.addZip(fileURLToPath(new URL("rows.zip", import.meta.url)));
  await until(() => visit.files("zips/"), (files) => files.length === 1);
  await visit.load(site.address);
  await visit.press("/");
  await visit.enter("thirteen");
  await until(async () => {
    await visit.click(...FIRST_FOUND);
    await visit.click(CANVAS[0], CANVAS[1] + 60);
    return (await visit.dish(() => true)).population;
  }, (population) => population === "24");

  await visit.page.evaluate(() => {
    window.withheld = [];
    // The app stops the events that it uses from going further, so they are caught on their way down.
    addEventListener("keydown", (event) => setTimeout(() => event.defaultPrevented && withheld.push(event.key)), true);
  });
  await visit.press("Control+r", "F5", "Control+t", "Control+l", "Control+=", "Control+-", "Control+0", "Control+s");
  assert.deepEqual(await visit.page.evaluate(() => withheld), ["s"]);
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
});

test("a rule file is dropped or pasted, outlasts a reload, and runs", async () => {
  const fading = (name) =>
    `@RULE ${name}\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n2,0,0,0,0,0\n`;
  const visit = await site.visit();
  await visit.load(site.address);
  await visit.titled("Random colony");
  await visit.command("Clear");
  await visit.drop("Dropped.rule", fading("Dropped"));
  await visit.dish((dish) => dish.rule === "Dropped");
  await visit.page.evaluate((text) => navigator.clipboard.writeText(text), fading("Pasted"));
  await visit.press("Control+v");
  await visit.dish((dish) => dish.rule === "Pasted");

  await visit.reload();
  await visit.drop("pair.rle", "x = 3, y = 1, rule = Dropped\nA.B!");
  await visit.titled("pair.rle");
  await visit.press("Space");
  const saved = await visit.saved();
  assert.deepEqual([saved.rule, saved.generation, saved.population], ["Dropped", "1", "1"]);
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
});

test("on a phone a tap draws and a pinch zooms", chromiumOnly("touch"), async () => {
  const visit = await site.visit(PHONE);
  await visit.load(`${site.address}#block`);
  await visit.titled("Block");
  await visit.frames();
  await visit.page.touchscreen.tap(100, 250);
  const before = await visit.dish((dish) => dish.population === "5" && dish.view);
  const screen = await visit.context.newCDPSession(visit.page);
  for (const [type, reach] of [["touchStart", 100], ["touchMove", 90], ["touchMove", 50], ["touchMove", 20], ["touchEnd"]]) {
    const touchPoints = reach ? [{ x: 195 - reach, y: 400, id: 1 }, { x: 195 + reach, y: 400, id: 2 }] : [];
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await visit.frames();
  }
  assert.equal((await visit.dish((dish) => dish.view.zoom < before.view.zoom - 1)).population, "5");
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
});

test("on a phone a tap that closes a menu or a drawer draws nothing", chromiumOnly("touch"), async () => {
  const visit = await site.visit(PHONE);
  await visit.load(`${site.address}#block`);
  await visit.titled("Block");
  await visit.frames();
  const tap = async (x, y) => {
    await visit.page.touchscreen.tap(x, y);
    await visit.frames();
  };
  await tap(...PHONE_FILE_MENU);
  await tap(370, 560);
  await visit.command("Library");
  await tap(370, 500);
  await tap(100, 250);
  assert.equal((await visit.saved()).population, "5");
  await visit.context.close();
});

test("on a dense screen the canvas has all its pixels", async () => {
  const visit = await site.visit({ viewport: { width: 390, height: 300 }, isMobile: true, deviceScaleFactor: 2 });
  await visit.load(`${site.address}#block`);
  await visit.titled("Block");
  assert.deepEqual(await visit.page.evaluate(() => [canvas.width, canvas.height]), [780, 600]);
  await visit.context.close();
});

test("the site is under 4 MB gzipped", () => {
  const paths = readdirSync(DIST, { recursive: true }).map((name) => join(DIST, name));
  const files = paths.filter((path) => statSync(path).isFile());
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  assert.ok(bytes < 4_000_000, `${bytes} bytes`);
});
