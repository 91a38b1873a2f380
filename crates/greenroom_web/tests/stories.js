// The plugin by itself: a program that draws nothing, on a page that does not filter its requests.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { host, sleep, until, visitor } = require("./harness.js");

const { GREENROOM, SCRATCH, STORY } = process.env;
const PAGE = `<!doctype html><link rel="icon" href="data:,"><script type="module">import init from "./game.js"; init({ module_or_path: "game_bg.wasm" });</script>`;

function site(files) {
  const folder = path.join(SCRATCH, "site");
  fs.rmSync(folder, { recursive: true, force: true });
  fs.cpSync(STORY, folder, { recursive: true });
  fs.mkdirSync(path.join(folder, "assets"));
  fs.writeFileSync(path.join(folder, "index.html"), PAGE);
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, "assets", name), text);
  return folder;
}

/** 170,000 lines and options. */
function largeScript() {
  const talk = (_, n) => {
    const line = (_, m) => `Speaker${m % 7}: This is what is said in talk ${n}, on line ${m}, at the usual length. #line:t${n}-${m}`;
    const menu = `-> Go on. <<if $gold > ${n}>>\n    <<set $gold to $gold + 1>>\n    <<jump Talk${(n + 1) % 8500}>>\n-> Stop.`;
    return `title: Talk${n}\n---\n${Array.from({ length: 18 }, line).join("\n")}\n${menu}\n===\n`;
  };
  return `title: Facts\n---\n<<declare $gold = 0>>\n===\n${Array.from({ length: 8500 }, talk).join("")}`;
}

module.exports = {
  async "a large pack opens with no task of 50 ms, and its sources say to pack them"(test) {
    const folder = site({ "large.yarn": largeScript() });
    execFileSync(GREENROOM, ["pack", "large.yarn", "--out", "large.greenroom"], { cwd: path.join(folder, "assets") });
    const player = await visitor(test);
    let isWatching = false;
    // The story is held back until the engine's own start is over.
    const meddle = async (name) => void (name === "assets/large.greenroom" && (await until("the watch", () => isWatching)));
    const { url, asked } = await host(test, folder, { meddle });
    await player.page.goto(`${url}#large.greenroom`);
    await until("the request", () => asked.includes("assets/large.greenroom"));
    await player.frames(200);
    await sleep(3000);
    const browser = player.page.context().browser();
    await browser.startTracing(player.page, { categories: ["disabled-by-default-devtools.timeline"] });
    isWatching = true;
    await player.hears(/the story: Loaded/);
    await player.frames(30);
    const events = JSON.parse(await browser.stopTracing()).traceEvents;
    const pageThreads = events.filter((it) => it.args?.name === "CrRendererMain").map((it) => it.tid);
    // CPU time, which other work on the machine changes little.
    const tasks = events.filter((it) => it.name === "RunTask" && pageThreads.includes(it.tid)).map((it) => (it.tdur ?? 0) / 1000);
    test.diagnostic(`the longest task took ${Math.max(...tasks)} ms`);
    assert.ok(Math.max(...tasks) > 5 && Math.max(...tasks) < 50);

    await player.page.goto(`${url}?again#large.yarn`);
    test.diagnostic(await player.hears(/froze the page .* `greenroom pack`/));
  },

  async "wildcards are an error that names the remedy"(test) {
    const project = { projectFileVersion: 3, sourceFiles: ["**/*.yarn"], baseLanguage: "en" };
    const { url } = await host(test, site({ "a.yarnproject": JSON.stringify(project) }));
    const player = await visitor(test);
    await player.page.goto(`${url}#a.yarnproject`);
    assert.match(await player.hears(/does not list its folders/), /greenroom pack/);
    await player.hears(/the story: Rejected/);
  },

  async "a story that cannot be downloaded is rejected, with the reason"(test) {
    const meddle = (name, response) => name === "assets/a.yarn" && response.writeHead(500).end();
    const { url } = await host(test, site({}), { meddle });
    const player = await visitor(test);
    await player.page.goto(`${url}#a.yarn`);
    assert.match(await player.hears(/error: .*status 500/), /a\.yarn/);
    await player.hears(/the story: Rejected/);
  },
};
