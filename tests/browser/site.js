// Serves the built site from a sub-path, with no special headers, and opens it in Chromium.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import sirv from "sirv";

const SUB_PATH = "/some/folder";
const PATIENCE_MS = 60_000;
const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

export async function openSite(flags = []) {
  const files = sirv(fileURLToPath(new URL("../../dist", import.meta.url)), { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: [...QUIET, ...flags] });
  const address = `http://127.0.0.1:${server.address().port}${SUB_PATH}/`;
  return {
    address,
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
class Visit {
  problems = [];

  static async start(browser, address, options) {
    const visit = new Visit();
    const permissions = ["clipboard-read", "clipboard-write"];
    visit.context = await browser.newContext({ viewport: { width: 1280, height: 800 }, permissions, ...options });
    visit.context.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(new URL(address).origin)) visit.problems.push(request.url());
    });
    return visit.newTab();
  }

  async newTab() {
    const tab = Object.assign(new Visit(), this, { page: await this.context.newPage() });
    tab.page.on("console", (message) => message.type() === "error" && tab.problems.push(message.text()));
    // Listening from the start, so that no chooser opens before it can be caught.
    tab.page.on("filechooser", () => {});
    tab.page.on("pageerror", (error) => tab.problems.push(error.message));
    return tab;
  }

  async load(url) {
    await this.page.goto("about:blank");
    await this.page.goto(url);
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

  // The dishes in storage whose keys start so.
  async stored(start) {
    const entries = await this.page.evaluate(() => Object.entries(localStorage));
    return entries.filter(([key]) => key.startsWith(`petri/${start}`)).map(([, text]) => {
      const dish = JSON.parse(gunzipSync(Buffer.from(text, "base64")));
      return { ...dish, population: dish.history.at(-1)[1] };
    });
  }

  dish(isWanted) {
    return until(async () => (await this.stored("autosave.petri.gz"))[0], (dish) => dish && isWanted(dish));
  }
}
