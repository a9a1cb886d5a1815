import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openSite, until } from "./site.js";

const site = await openSite();
after(site.close);

const EXPERIMENT_EXPORT_MENU = [1056, 218];
const PICTURE_ITEM = [920, 249];
const TABLE_ITEM = [920, 309];

function assertIsChart({ bytes }) {
  assert.equal(bytes.toString("latin1", 1, 4), "PNG");
  assert.equal(bytes.readUInt32BE(16), 1800);
}

test("a pinned run outlasts a reload, and the plot is downloaded as a picture", async () => {
  const visit = await site.visit();
  await visit.load(`${site.address}#genesis particle`);
  await visit.titled("Genesis particle");
  await visit.press("g");
  await visit.enter("300");
  await visit.command("Pin this run");
  await visit.dish((dish) => dish.pins?.length === 1);
  await visit.load(site.address);
  await visit.titled("• Genesis particle");
  assert.equal((await visit.saved()).pins[0].name, "Genesis particle");

  const picture = await visit.downloaded(() => visit.command("Export the plot as a picture"));
  assertIsChart(picture);
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
});

test("an experiment runs in workers, and its table and picture are downloaded", async () => {
  const visit = await site.visit();
  await visit.load(`${site.address}#block`);
  await visit.titled("Block");
  await visit.command("Experiment");
  const exported = async (item) => {
    await visit.click(...EXPERIMENT_EXPORT_MENU);
    return visit.downloaded(() => visit.click(...item));
  };
  const rows = async () => (await exported(TABLE_ITEM)).bytes.toString().trim().split("\n").slice(1);
  await until(rows, (rows) => rows.length === 1000);
  const picture = await exported(PICTURE_ITEM);
  assert.equal(picture.name, "Starting density experiment.png");
  assertIsChart(picture);
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
});
