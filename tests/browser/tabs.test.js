// Several dishes in one page.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { SMALL, openSite, until } from "./site.js";

const site = await openSite();
after(site.close);

const row = (length) => `#N Row ${length}\nx = ${length}, y = 1, rule = B36/S23\n${length}o!`;

// The keys of this page's later tabs, and of their arrangement.
const tabsFolder = async (visit) => `tabs/${await visit.autosaveKey()}/`;

// Waits until the page has stored so many tabs, with the one at this place shown.
async function arranged(visit, count, place) {
  const folder = await tabsFolder(visit);
  const key = await visit.autosaveKey();
  const read = async () => {
    const [file] = await visit.files(`${folder}arrangement.json`);
    const dishes = (await visit.files(folder)).length - 1 + (await visit.files(key)).length;
    return file && { ...JSON.parse(file.bytes), dishes };
  };
  await until(read, (stored) => stored?.tabs.length === count && stored.dishes === count && stored.tabs[place] === stored.shown);
}

async function openClipboard(visit, length) {
  await visit.page.evaluate((text) => navigator.clipboard.writeText(text), row(length));
  await visit.press("Control+Shift+O");
  await visit.titled(`• Row ${length}`);
}

async function withRows(...lengths) {
  const visit = await site.visit(SMALL);
  await visit.load(site.address);
  await visit.dish();
  for (const length of lengths) await openClipboard(visit, length);
  await arranged(visit, lengths.length, lengths.length - 1);
  return visit;
}

test("a link over unsaved work gets a tab, and all the tabs are back after a reload", async () => {
  const visit = await withRows(5, 6);
  await visit.load(`${site.address}#glider`);
  await visit.titled("Glider");
  await arranged(visit, 3, 2);
  await visit.press("{");
  await arranged(visit, 3, 1);
  await visit.reload();
  for (const name of ["Row 6", "Glider", "Row 5"]) {
    await visit.titled(name);
    await visit.press("}");
  }
  assert.equal((await visit.files("tabs/")).length, 3);
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
});

test("a page's tabs stay together, even without the first, and go to the next visit", async () => {
  const first = await withRows(5, 6, 7);
  await first.press("}");
  await first.command("Close tab");
  await arranged(first, 2, 0);
  assert.deepEqual((await first.dishes("replaced/")).map((dish) => dish.name), ["Row 5"]);

  const second = await first.newTab();
  await second.load(site.address);
  await second.titled("Random colony");
  await first.page.close();
  const third = await second.newTab();
  await third.load(site.address);
  await third.titled("Row 6");
  await third.press("}");
  await third.titled("Row 7");
  assert.deepEqual(first.problems, []);
  await first.context.close();
});

test("where the browser withholds the clipboard, the next paste is opened", async () => {
  const visit = await site.visit(SMALL);
  await visit.load(site.address);
  await visit.dish();
  await visit.page.evaluate(async (text) => {
    await navigator.clipboard.writeText(text);
    navigator.clipboard.readText = () => Promise.reject(new DOMException("Read permission denied.", "NotAllowedError"));
  }, row(5));
  await visit.press("Control+Shift+O", "Control+v");
  const dish = await visit.dish((dish) => dish.name === "Row 5");
  assert.equal(dish.rule, "B36/S23");
  await visit.context.close();
});
