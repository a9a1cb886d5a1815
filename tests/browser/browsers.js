// Starts Chromium or, with BROWSER_UNDER_TEST=firefox, Firefox. CHROMIUM and FIREFOX say where they are, if not on PATH.
import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

// Stands for 127.0.0.1, but is not trusted as that is, so the page has no clipboard and no Web Locks.
export const PLAIN_HOST = "petri.test";
export const IS_FIREFOX = process.env.BROWSER_UNDER_TEST === "firefox";
// Firefox has the clipboard by a preference.
export const PERMISSIONS = IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

// The options of a test that Firefox's driver cannot perform.
export const chromiumOnly = (need) => ({ skip: IS_FIREFOX && `Firefox's driver cannot ${need}` });

// `webGl` is the highest version on offer, or 0 for none.
export function launch({ webGl = 2, downloadFolder }) {
  return IS_FIREFOX ? launchFirefox(webGl, downloadFolder) : launchChromium(webGl);
}

function launchChromium(webGl) {
  const graphics = [["--disable-3d-apis"], ["--disable-webgl2"], []][webGl];
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath("chromium"),
    args: [...QUIET, `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, "--no-proxy-server", ...graphics],
  });
}

// An ordinary Firefox, over WebDriver BiDi. On Linux it has WebGL only if there is a display.
function launchFirefox(webGl, downloadFolder) {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    downloadsPath: downloadFolder,
    firefoxUserPrefs: {
      "browser.download.alwaysOpenPanel": false,
      "dom.events.testing.asyncClipboard": true,
      "network.dns.localDomains": PLAIN_HOST,
      "network.proxy.type": 0,
      "webgl.disabled": webGl === 0,
      "webgl.enable-webgl2": webGl === 2,
      "webgl.force-enabled": true,
    },
  });
}
