// The tools that explain a dish and build in it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LIBRARY_GLIDER, openSite, until } from "./site.js";

const site = await openSite();
after(site.close);

// Enough to list the pond without scrolling.
const TALL = { viewport: { width: 1280, height: 1100 } };
const AHEAD_OF_THE_GLIDER = [890, 650];
const POND_ROW = [1160, 830];
const ROUND_THE_GLIDER = { x: 580, y: 270, width: 150, height: 150 };
const BIRTH_MARK = [0x6c, 0xc4, 0xff];
const DEATH_MARK = [0xff, 0x7a, 0x59];

async function withGlider(options) {
  const visit = await site.visit(options);
  await visit.load(`${site.address}#glider`);
  await visit.titled("Glider");
  return visit;
}

// Runs in the page. The first bytes of a message say that it is a job, or a report that is its job's last.
function countJobs() {
  window.jobs = { started: 0, finished: 0 };
  const post = Worker.prototype.postMessage;
  const hear = ({ data }) => data[0] === 2 && data[1] === 4 && jobs.finished++;
  Worker.prototype.postMessage = function (message, transfer) {
    if (message[0] === 2) {
      jobs.started++;
      this.addEventListener("message", hear);
    }
    post.call(this, message, transfer);
  };
}

async function untilJobsEnd(visit, act) {
  await visit.page.evaluate(countJobs);
  await act();
  await until(() => visit.page.evaluate(() => jobs), ({ started, finished }) => started > 0 && finished === started);
  await visit.frames();
}

test("the Why lens marks births and deaths while it is on", async () => {
  const visit = await withGlider();
  const marks = () => visit.countColours(ROUND_THE_GLIDER, [BIRTH_MARK, DEATH_MARK]);
  await visit.press("w");
  await until(marks, (counts) => counts.every((pixels) => pixels > 20));
  await visit.press("w");
  await until(marks, (counts) => counts.every((pixels) => pixels === 0));
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
});

test("a placement is found that makes a pond of two gliders", async () => {
  const visit = await withGlider(TALL);
  await visit.click(...LIBRARY_GLIDER);
  await visit.page.mouse.move(...AHEAD_OF_THE_GLIDER);
  await visit.frames();
  await untilJobsEnd(visit, () => visit.press("p"));
  await visit.click(...POND_ROW);
  await visit.dish((dish) => dish.population === "10");
  await visit.press("Escape", "g");
  await visit.enter("200");
  const { cells } = await visit.dish((dish) => dish.generation === "200");
  assert.match(cells.text, /^b2o\$o2bo\$o2bo\$b2o!$/m);
  assert.deepEqual(visit.problems, []);
  await visit.context.close();
});
