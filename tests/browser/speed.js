// Times "Go to generation" in the built site: node speed.js FILE GENERATIONS [FILE GENERATIONS]...
import { setTimeout as sleep } from "node:timers/promises";
import { openSite, until } from "./site.js";

// Long enough for the fate to be worked out, and to tell that the runner has finished.
const QUIET_MS = 2500;

const site = await openSite();
const words = process.argv.slice(2);
while (words.length) {
  const [file, generations] = words.splice(0, 2);
  // Small, since software rendering takes its time from the same cores.
  const visit = await site.visit({ viewport: { width: 360, height: 400 } });
  await visit.page.addInitScript(() => {
    window.heard = { any: 0, runner: [] };
    // The autosave that follows the last frame is not part of the jump.
    const store = Storage.prototype.setItem;
    Storage.prototype.setItem = function (key, text) {
      if (key.includes("autosave")) heard.runner.pop();
      store.call(this, key, text);
    };
    const Plain = Worker;
    let workers = 0;
    window.Worker = function (script) {
      const [worker, isRunner] = [new Plain(script), workers++ === 0];
      worker.addEventListener("message", () => (heard.any = performance.now()) && isRunner && heard.runner.push(heard.any));
      return worker;
    };
  });
  const quiet = () => until(() => visit.page.evaluate(() => performance.now() - heard.any), (ms) => ms > QUIET_MS);
  await visit.load(`${site.address}#block`);
  const [chooser] = await Promise.all([visit.page.waitForEvent("filechooser"), visit.press("Control+o")]);
  await chooser.setFiles(file);
  await sleep(QUIET_MS);
  await quiet();
  await visit.press("g");
  await visit.page.keyboard.type(generations);
  await visit.frames();
  const started = await visit.page.evaluate(() => performance.now());
  await visit.press("Enter");
  await sleep(QUIET_MS);
  await quiet();
  const finished = await visit.page.evaluate(() => heard.runner.at(-1));
  console.log(`${file} to ${generations}: ${((finished - started) / 1000).toFixed(2)} s`);
  await visit.context.close();
}
await site.close();
