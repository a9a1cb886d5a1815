// Copying, where the browser allows it and where it does not.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { CANVAS, openSite, until } from "./site.js";

const site = await openSite();
after(site.close);

async function withBeehive(address, options) {
  const visit = await site.visit(options);
  await visit.load(address);
  await visit.titled("Random colony");
  await visit.drop("beehive.rle", "b2o$o2bo$b2o!");
  await visit.dish((dish) => dish.population === "6");
  return visit;
}

async function textToCopyByHand(visit, reason) {
  await visit.page.getByText(reason).waitFor();
  const text = await visit.page.getByLabel("Text to copy").inputValue();
  await visit.page.getByRole("button", { name: "Close" }).click();
  await visit.frames();
  return text;
}

async function checkRefusals(visit, reason) {
  await visit.press("Control+a", "Control+c");
  assert.match(await textToCopyByHand(visit, reason), /b2o\$o2bo\$b2o!/);
  await visit.press("Control+x");
  assert.match(await textToCopyByHand(visit, reason), /b2o\$o2bo\$b2o!/);
  await visit.command("Copy link");
  assert.match(await textToCopyByHand(visit, reason), /^http:.*#p=/);
  assert.equal((await visit.saved()).population, "6");
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
}

test("on plain http the text is shown to copy by hand, and Cut removes nothing", async () => {
  await checkRefusals(await withBeehive(site.plainAddress), "over https");
});

test("so it is where the clipboard is refused", async () => {
  const visit = await withBeehive(site.address);
  await visit.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("Write permission denied.", "NotAllowedError"));
  });
  await checkRefusals(visit, "refused Petri the clipboard");
});

test("Shift+Delete clears outside and does not cut, and Cut cuts", async () => {
  const visit = await withBeehive(site.address);
  const clipboard = () => visit.page.evaluate(() => navigator.clipboard.readText());
  await visit.page.evaluate(() => navigator.clipboard.writeText("untouched"));
  await visit.click(CANVAS[0] - 250, CANVAS[1] - 150);
  await visit.dish((dish) => dish.population === "7");
  await visit.command("Select");
  await visit.page.mouse.move(CANVAS[0] - 150, CANVAS[1] - 100);
  await visit.page.mouse.down();
  await visit.page.mouse.move(CANVAS[0] + 150, CANVAS[1] + 100, { steps: 3 });
  await visit.page.mouse.up();
  await visit.press("Shift+Delete");
  assert.equal((await visit.saved()).population, "6");
  assert.equal(await clipboard(), "untouched");

  await visit.press("Control+x");
  await until(clipboard, (text) => text.includes("b2o$o2bo$b2o!"));
  await visit.dish((dish) => dish.population === "0");
  await visit.context.close();
});
