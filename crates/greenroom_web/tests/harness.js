// A web host that misbehaves on request, and a page of Chromium that visits it.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { chromium } = require("playwright-core");

/** Only so that a failure does not hang. */
const PATIENCE = Number(process.env.PATIENCE ?? 240_000);
/** With no graphics card, Mesa draws several times faster than Chromium's own SwiftShader. */
const GRAPHICS = ["--enable-gpu", "--ignore-gpu-blocklist", ...(process.platform === "linux" ? ["--use-angle=gl-egl"] : [])];
const KINDS = { ".html": "text/html", ".js": "text/javascript" };

const sleep = (time) => new Promise((wake) => setTimeout(wake, time));

async function until(what, isDone) {
  for (const began = Date.now(); ; await sleep(100)) {
    const result = await isDone();
    if (result) return result;
    assert.ok(Date.now() - began < PATIENCE, `waited in vain for ${what}`);
  }
}

async function listen(test, answer) {
  const server = http.createServer(answer);
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/**
 * Serves a folder from below the site's root, as itch.io does. `ifMissing` is a status, or "index".
 * `meddle(name, response)` gives true if it has answered.
 */
async function host(test, folder, { ifMissing = 403, meddle = () => false } = {}) {
  const [asked, missing] = [[], []];
  const origin = await listen(test, async (request, response) => {
    const name = decodeURIComponent(request.url.split("?")[0]).replace(/^\/game\//, "") || "index.html";
    asked.push(name);
    if (await meddle(name, response)) return;
    let file = path.join(folder, path.join("/", name));
    if (!fs.existsSync(file)) {
      missing.push(name);
      if (ifMissing !== "index") return response.writeHead(ifMissing).end();
      file = path.join(folder, "index.html");
    }
    response.writeHead(200, { "Content-Type": KINDS[path.extname(file)] ?? "application/octet-stream" });
    fs.createReadStream(file).pipe(response);
  });
  return { url: `${origin}/game/`, asked, missing };
}

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const paths = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) => folders.map((it) => path.join(it, name)));
  return process.env.CHROMIUM ?? paths.find(fs.existsSync) ?? assert.fail("set CHROMIUM to the browser's path");
}

/** Drawing in software takes seconds a frame, so nothing is drawn between pictures. */
function drawOnRequest() {
  const calls = WebGL2RenderingContext.prototype;
  for (const name of ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"]) {
    const draw = calls[name];
    calls[name] = function (...what) {
      if (window.isDrawing) draw.apply(this, what);
    };
  }
}

async function visitor(test, options) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    env: { ...process.env, EGL_PLATFORM: "surfaceless" },
    args: [...GRAPHICS, "--disable-quic", "--autoplay-policy=document-user-activation-required"],
  });
  test.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 960, height: 540 }, ...options });
  page.setDefaultTimeout(PATIENCE);
  await page.addInitScript(drawOnRequest);
  const log = [];
  let read = 0;
  const note = (text) => {
    log.push(text.replace(/%c| color: .*$/gs, ""));
    fs.appendFileSync(path.join(process.env.SCRATCH, "console.log"), `${new Date().toISOString().slice(14, 21)} ${log.at(-1)}\n`);
  };
  page.on("console", (message) => note(message.text()));
  page.on("pageerror", (error) => note(`ERROR ${error}`));

  const frames = (count) =>
    page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  const find = (pattern) => log.findIndex((line, index) => index >= read && pattern.test(line));
  return {
    page,
    log,
    frames,
    has: (pattern) => find(pattern) >= 0,
    /** Forgets what has been logged so far. */
    mark: () => (read = log.length),
    hears: async (pattern) => log[(await until(pattern, () => find(pattern) + 1)) - 1],
    async opens(url) {
      read = log.length;
      await page.goto(url);
      await page.waitForSelector("#cover", { state: "hidden" });
    },
    async press(key) {
      await page.keyboard.down(key);
      await frames(2);
      await page.keyboard.up(key);
      await frames(2);
    },
    async picture(name) {
      await page.evaluate(async () => {
        window.isDrawing = true;
        await new Promise(requestAnimationFrame);
        // The game stands still from here, or each frame that it drew would hold up the picture.
        [window.waiting, window.nextFrame] = [[], requestAnimationFrame];
        window.requestAnimationFrame = (then) => waiting.push(then);
        await new Promise((then) => nextFrame.call(window, then));
      });
      await page.screenshot({ path: path.join(process.env.SCRATCH, `${name}.png`) });
      await page.evaluate(() => {
        [window.isDrawing, window.requestAnimationFrame] = [false, nextFrame];
        waiting.forEach((then) => requestAnimationFrame(then));
      });
    },
    stored: (key) => page.evaluate((key) => localStorage.getItem(key), key),
  };
}

module.exports = { host, listen, sleep, until, visitor };
