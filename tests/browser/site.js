// Opens the built site in a browser, and acts as its visitors.
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { IS_FIREFOX, PERMISSIONS, PLAIN_HOST, launch } from "./browsers.js";
import { Host } from "./host.js";

const PATIENCE_MS = 60_000;

export const CANVAS = [660, 330];
export const LIBRARY_GLIDER = [120, 222];
export const FIRST_FOUND = [120, 140];
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
// Quick to draw, since every page is rendered in software.
export const SMALL = { viewport: { width: 400, height: 400 } };

export async function openSite({ webGl } = {}) {
  const host = new Host();
  const downloadFolder = mkdtempSync(join(tmpdir(), "petri-downloads-"));
  const browser = await launch({ webGl, downloadFolder });
  const address = await host.start();
  return {
    host,
    address,
    plainAddress: address.replace("127.0.0.1", PLAIN_HOST),
    // A page of the same origin without Petri in it.
    blankAddress: new URL("/blank", address).href,
    visit: (options) => Visit.start({ browser, address, downloadFolder }, options),
    async close() {
      await browser.close();
      host.stop();
      rmSync(downloadFolder, { recursive: true });
    },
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

  static async start({ browser, address, downloadFolder }, options) {
    const visit = Object.assign(new Visit(), { downloadFolder });
    visit.context = await browser.newContext({ viewport: { width: 1280, height: 800 }, permissions: PERMISSIONS, ...options });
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

  // What a command puts on the clipboard.
  async copied(label) {
    await this.page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
    await this.command(label);
    return until(() => this.page.evaluate(() => navigator.clipboard.readText()), (text) => text !== "nothing yet");
  }

  // How many pixels of a part of the page are within a few shades of each of some colours.
  async countColours(clip, colours) {
    const picture = (await this.page.screenshot({ clip })).toString("base64");
    return this.page.evaluate(async ([picture, colours]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(picture), (letter) => letter.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, image.width, image.height);
      return colours.map((colour) => {
        let count = 0;
        for (let start = 0; start < data.length; start += 4) {
          if (colour.every((value, channel) => Math.abs(data[start + channel] - value) < 16)) count++;
        }
        return count;
      });
    }, [picture, colours]);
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

  // The name and bytes of the file that an act downloads.
  async downloaded(act) {
    if (!IS_FIREFOX) {
      const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    }
    // Firefox's driver does not tell of a download that a script starts. The file is empty until it is whole.
    await act();
    const path = (name) => join(this.downloadFolder, name);
    const isWhole = (name) => !name.endsWith(".part") && statSync(path(name), { throwIfNoEntry: false })?.size;
    const name = await until(() => readdirSync(this.downloadFolder).find(isWhole), Boolean);
    const bytes = readFileSync(path(name));
    rmSync(path(name));
    return { name, bytes };
  }

  // The dish on screen, by way of a download.
  async saved() {
    await this.command("Save as");
    const dish = JSON.parse((await this.downloaded(() => this.press("Enter"))).bytes);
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
          this.addEventListener("message", ({ data }) => data[0] === 0 && data[1] === 1 && notices.push(new TextDecoder().decode(data)));
        }
      };
    });
  }

  notices() {
    return this.page.evaluate(() => notices.join());
  }
}
