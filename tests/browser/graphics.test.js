// Browsers with less than WebGL 2.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openSite, until } from "./site.js";

const MIDDLE = { x: 500, y: 200, width: 300, height: 300 };
const AGAR = [0x10, 0x26, 0x2a];
const LIVE_CELL = [0x38, 0xc7, 0x93];

test("on WebGL 1 squares and hexagons are drawn", async (context) => {
  const site = await openSite({ webGl: 1 });
  context.after(site.close);
  const visit = await site.visit();
  await visit.load(`${site.address}#block`);
  await visit.titled("Block");
  assert.equal(await visit.page.evaluate(() => canvas.getContext("webgl") instanceof WebGLRenderingContext), true);
  for (const rule of ["B3/S23", "B2/S34H"]) {
    await visit.drop("rows.rle", `x = 9, y = 3, rule = ${rule}\n9o$9o$9o!`);
    await visit.dish((dish) => dish.rule === rule && dish.population === "27");
    await until(() => visit.countColours(MIDDLE, [AGAR, LIVE_CELL]), ([agar, live]) => agar > 50_000 && live > 2000);
  }
});

test("without WebGL the page says so", async (context) => {
  const site = await openSite({ webGl: 0 });
  context.after(site.close);
  const { page } = await site.visit();
  await page.goto(site.address);
  await page.getByText("needs WebGL").waitFor();
});
