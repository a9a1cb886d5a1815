// Serves the built site from a sub-path, with no special headers, and opens it in Chromium.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import sirv from "sirv";

const SUB_PATH = "/some/folder";
const PATIENCE_MS = 60_000;
// Stands for 127.0.0.1, but is not trusted as that is, so the page has no clipboard and no Web Locks.
const PLAIN_HOST = "petri.test";
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

export const CANVAS = [660, 330];
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export async function openSite(flags = []) {
  const files = sirv(fileURLToPath(new URL("../../dist", import.meta.url)), { dev: true });
  const server = createServer((request, response) => {
    if (request.url === "/blank") return response.writeHead(200, { "content-type": "text/html" }).end("<link rel=icon href=data:,>");
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const args = [...QUIET, `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, "--no-proxy-server", ...flags];
  const browser = await chromium.launch({ executablePath, args });
  const address = `http://127.0.0.1:${server.address().port}${SUB_PATH}/`;
  return {
    address,
    plainAddress: address.replace("127.0.0.1", PLAIN_HOST),
    // A page of the same origin without Petri in it.
    blankAddress: new URL("/blank", address).href,
    visit: (options) => Visit.start(browser, address, options),
    close: () => browser.close().then(() => server.close().closeAllConnections()),
  };
}

export async function until(read, isWanted) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await read();
    if (isWanted(value)) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting at ${JSON.stringify(value)?.slice(0, 400)}`);
    await sleep(50);
  }
}

// One visitor. The page is a canvas, so the dish is read from its autosave.
export class Visit {
  problems = [];

  static async start(browser, address, options) {
    const visit = new Visit();
    const permissions = ["clipboard-read", "clipboard-write"];
    visit.context = await browser.newContext({ viewport: { width: 1280, height: 800 }, permissions, ...options });
    visit.context.on("request", (request) => {
      const url = request.url().replace("blob:", "").replace(PLAIN_HOST, "127.0.0.1");
      if (!url.startsWith(new URL(address).origin)) visit.problems.push(request.url());
    });
    return visit.newTab();
  }

  async newTab() {
    return this.inPage(await this.context.newPage());
  }

  // A page that is opened by another starts with a copy of its session storage, as a duplicated tab does.
  async duplicate() {
    const [page] = await Promise.all([this.context.waitForEvent("page"), this.page.evaluate(() => void open(location.href))]);
    const tab = this.inPage(page);
    await page.waitForSelector("#canvas");
    await tab.started();
    return tab;
  }

  inPage(page) {
    const tab = Object.assign(new Visit(), this, { page });
    tab.page.on("console", (message) => message.type() === "error" && tab.problems.push(message.text()));
    // Listening from the start, so that no chooser opens before it can be caught.
    tab.page.on("filechooser", () => {});
    tab.page.on("pageerror", (error) => tab.problems.push(error.message));
    return tab;
  }

  async load(url) {
    await this.page.goto("about:blank");
    await this.page.goto(url);
    await this.started();
  }

  // The script reloads from inside the page, since a slow harness would give the autosave time to catch up.
  async reload(script = () => location.reload(), argument = undefined) {
    await Promise.all([this.page.waitForEvent("load"), this.page.evaluate(script, argument)]);
    await this.started();
  }

  async started() {
    await this.page.waitForSelector("#loading", { state: "detached", timeout: PATIENCE_MS });
    await this.frames();
  }

  // Long enough for the app to draw, however slowly it is rendered.
  async frames() {
    for (let frame = 0; frame < 5; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async click(x, y) {
    await this.page.mouse.move(x, y);
    await this.frames();
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  async enter(text) {
    await this.page.keyboard.type(text);
    await this.frames();
    await this.press("Enter");
  }

  async command(label) {
    await this.press("Control+p");
    await this.enter(label);
  }

  titled(text) {
    return until(() => this.page.title(), (title) => title.includes(text));
  }

  drop(name, text) {
    return this.page.evaluate(([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.getElementById("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, text]);
  }

  async addZip(file) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.command("Add a zip")]);
    await chooser.setFiles(file);
  }

  // The keys in storage that start so, each with its bytes.
  async files(start) {
    const entries = await this.page.evaluate(async (start) => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("petri"));
      const files = database.transaction("files").objectStore("files");
      const range = IDBKeyRange.bound(start, `${start}\uffff`);
      const [keys, values] = await Promise.all([result(files.getAllKeys(range)), result(files.getAll(range))]);
      database.close();
      return keys.map((key, index) => [key, btoa(Array.from(values[index], (byte) => String.fromCharCode(byte)).join(""))]);
    }, start);
    return entries.map(([key, text]) => ({ key, bytes: Buffer.from(text, "base64") }));
  }

  async dishes(start) {
    return (await this.files(start)).map(({ bytes }) => {
      const dish = JSON.parse(gunzipSync(bytes));
      return { ...dish, population: dish.history.at(-1)[1] };
    });
  }

  autosaveKey() {
    return this.page.evaluate(() => JSON.parse(sessionStorage["petri/tab"]).autosave_key);
  }

  // Waits for this tab's autosave to be as wanted.
  dish(isWanted = () => true) {
    return until(async () => (await this.dishes(await this.autosaveKey()))[0], (dish) => dish && isWanted(dish));
  }

  // The dish on screen, by way of a download.
  async saved() {
    await this.command("Save as");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Enter")]);
    const dish = JSON.parse(readFileSync(await download.path()));
    return { ...dish, population: dish.history.at(-1)[1] };
  }

  // Collects the text of the notices that the workbench sends, from the next load on.
  async hearNotices() {
    await this.page.addInitScript(() => {
      window.notices = [];
      window.Worker = class extends Worker {
        constructor(script) {
          super(script);
          // The first two bytes of a message say that it is an event, and that the event is a notice.
          this.addEventListener("message", ({ data }) => data[0] === 1 && data[1] === 1 && notices.push(new TextDecoder().decode(data)));
        }
      };
    });
  }

  notices() {
    return this.page.evaluate(() => notices.join());
  }
}
