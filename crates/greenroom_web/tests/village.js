// The village, as a player meets it.

const assert = require("node:assert/strict");
const { host, listen, sleep, until, visitor } = require("./harness.js");

const { VILLAGE } = process.env;
const [SAVE, SETTINGS] = ["little-tallow.save", "little-tallow.settings"];
const line = (id) => new RegExp(`shows the line \`${id}\``);

async function pressUntil(player, press, pattern) {
  await until(pattern, async () => player.has(pattern) || void (await press()));
}

async function arrive(player, url, press = () => player.press("Space")) {
  await player.opens(url);
  await player.hears(line("arrive-miles"));
  await pressUntil(player, press, /`Arrival`.* ended/);
  await player.hears(/now Held \{ input: false/);
}

async function request(player, key, answer) {
  player.mark();
  await player.press(key);
  return player.hears(answer);
}

const save = (player) => request(player, "F5", /a save was taken/);
const load = (player) => request(player, "F9", /a save was restored/);

/** Walking there would take minutes at this frame rate, so it edits a save. */
async function goTo(player, area, place, facing) {
  await save(player);
  const saved = JSON.parse(await player.stored(SAVE));
  Object.assign(saved.sections, { area, player: [place, facing] });
  await player.page.evaluate(([key, text]) => localStorage.setItem(key, text), [SAVE, JSON.stringify(saved)]);
  await load(player);
  await player.frames(20);
}

/** Keeps in `loudest` the peak of what is sent to a running sound device. */
function meterSound() {
  window.loudest = 0;
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...when) {
    if (this.context.state === "running") loudest = Math.max(loudest, ...this.buffer.getChannelData(0));
    return start.apply(this, when);
  };
}

function assertNothingAmiss(player, { missing }) {
  assert.deepEqual(missing, []);
  assert.deepEqual(player.log.filter((it) => /^ERROR|panicked|is not in files\.js/.test(it)), []);
}

module.exports = {
  async "a staged talk is voiced, saved, and resumed after a reload"(test) {
    const site = await host(test, VILLAGE);
    const player = await visitor(test);
    await player.page.addInitScript(meterSound);
    await arrive(player, `${site.url}?verbose`);
    await player.picture("square");
    await goTo(player, "square", [-6.25, 0, 2.6], [-0.8, 0, -0.6]);

    await player.page.evaluate(() => (loudest = 0));
    await pressUntil(player, () => player.press("KeyE"), /is filmed on the stage/);
    await player.hears(/the clip of `baker-hello` began/);
    await until("a voice", () => player.page.evaluate(() => loudest > 0.1));
    await pressUntil(player, () => player.press("Space"), line("baker-all"));
    await player.frames(15);
    await player.picture("staged");
    await save(player);

    await player.opens(`${site.url}?verbose`);
    await player.hears(line("arrive-miles"));
    await load(player);
    await player.hears(line("baker-all"));
    await player.hears(/is filmed on the stage/);
    await player.frames(15);
    await player.picture("resumed");

    await player.page.setViewportSize({ width: 420, height: 720 });
    await until("the canvas", () => player.page.$eval("canvas", (it) => it.width === 420 && it.height === 720));
    await pressUntil(player, () => player.press("Space"), /offers 2 options/);
    await player.frames(10);
    await player.picture("resized");
    assertNothingAmiss(player, site);
  },

  async "each language is shown, and settings outlast a reload"(test) {
    const site = await host(test, VILLAGE, { ifMissing: "index" });
    const player = await visitor(test);
    const closeSettings = async () => {
      await player.press("KeyO");
      await player.press("Escape");
      return JSON.parse(await until("the settings", () => player.stored(SETTINGS)));
    };
    for (const locale of ["de", "ja", "ar"]) {
      await player.opens(`${site.url}?verbose&locale=${locale}`);
      await player.hears(line("arrive-miles"));
      await player.frames(25);
      await player.picture(locale);
    }
    assert.equal((await closeSettings()).locale, "ar");

    await player.opens(`${site.url}?verbose`);
    await player.hears(line("arrive-miles"));
    await player.page.evaluate(() => localStorage.clear());
    assert.equal((await closeSettings()).locale, "ar");
    assertNothingAmiss(player, site);
  },

  async "a finger reads, walks and saves"(test) {
    const site = await host(test, VILLAGE);
    const player = await visitor(test, { hasTouch: true, viewport: { width: 800, height: 400 } });
    const screen = await player.page.context().newCDPSession(player.page);
    const touch = async (type, ...touchPoints) => {
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await player.frames(2);
    };
    const tap = (x, y) => touch("touchStart", { x, y }).then(() => touch("touchEnd"));
    await arrive(player, `${site.url}?verbose`, () => tap(400, 200));

    await touch("touchStart", { x: 600, y: 300 });
    await touch("touchMove", { x: 600, y: 220 });
    await player.frames(30);
    await touch("touchEnd");
    await player.picture("touch");
    await tap(125, 55);
    const [[, , south]] = JSON.parse(await until("a save", () => player.stored(SAVE))).sections.player;
    assert.ok(south < 7.5, `they began at 8, and are at ${south}`);
    assertNothingAmiss(player, site);
  },

  async "failed downloads are tried again, and a full or blocked store fails the save"(test) {
    const failures = {
      "game_bg.wasm": (response) => response.writeHead(503).end(),
      "assets/models/baker.glb": (response) => response.writeHead(200, { "Content-Length": 9999 }).write("glTF", () => response.destroy()),
      "assets/village/village.greenroom": async (response) => {
        await sleep(3000);
        await player.picture("loading");
        response.writeHead(500).end();
      },
    };
    const meddle = async (name, response) => {
      const fail = failures[name];
      delete failures[name];
      await fail?.(response);
      return Boolean(fail);
    };
    const site = await host(test, VILLAGE, { meddle });
    const player = await visitor(test, { viewport: { width: 480, height: 270 } });
    await arrive(player, `${site.url}?verbose`);
    assert.deepEqual(failures, {});
    assert.equal(await player.page.textContent("#trouble"), "");
    assertNothingAmiss(player, site);

    await player.page.evaluate(() => {
      for (let size = 1 << 22, key = 0; size >= 1; ) {
        try {
          localStorage.setItem(key++, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await request(player, "F5", /little-tallow.save: .* is full/);
    await player.page.evaluate(() => {
      const get = () => {
        throw new DOMException("", "SecurityError");
      };
      Object.defineProperty(window, "localStorage", { get });
    });
    await request(player, "F5", /little-tallow.save: .* blocks/);
  },

  async "the innkeeper answers a typed question through a model on another origin"(test) {
    const asked = [];
    const model = await listen(test, async (request, response) => {
      response.writeHead(200, { "Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*", "Content-Type": "text/event-stream" });
      if (request.method !== "POST") return response.end();
      const body = await require("node:stream/consumers").text(request);
      asked.push(body);
      const speech = body.includes("any soup") ? "There is always soup. It is the same soup." : "The shutter bangs, and that is free.";
      for (const content of JSON.stringify({ gesture: "nod", mood: "warm", speech }).match(/.{1,9}/g)) {
        response.write(`data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`);
        await sleep(10);
      }
      response.end(`data: ${JSON.stringify({ choices: [{ delta: {}, finish_reason: "stop" }] })}\n\ndata: [DONE]\n\n`);
    });
    const site = await host(test, VILLAGE);
    const player = await visitor(test);
    await arrive(player, `${site.url}?verbose&model=${model}&model-wait=120`);
    await goTo(player, "inn", [-2.2, 0, -0.2], [0, 0, -1]);
    await pressUntil(player, () => player.press("KeyE"), /is filmed on the stage/);
    await pressUntil(player, () => player.press("Space"), /offers 2 options/);
    // A menu ignores presses that follow each other within a quarter of a second.
    await pressUntil(player, () => sleep(400).then(() => player.press("Digit2")), line("inn-goodwill"));
    await pressUntil(player, () => player.press("Enter"), /reached `free_talk/);
    await player.frames(5);
    await player.page.keyboard.type("Is there any soup?");
    await player.frames(5);
    await player.picture("typing");
    await request(player, "Enter", /shows the line/);
    await player.frames(25);
    await player.picture("improvised");
    await save(player);
    assert.match(asked.at(-1), /Is there any soup\?/);
    assert.match(await player.stored(SAVE), /There is always soup\./);
    assertNothingAmiss(player, site);
  },
};
