// Shows the loading bar, and starts the game.

import { download, watch } from "./downloads.js";
import sizes from "./files.js";
import init from "./game.js";

/** Milliseconds with no download, after which the game is taken to have what it needs. */
const QUIET = 400;
const PROGRAM = "game_bg.wasm";
const size = sizes[PROGRAM];
const [cover, bar, banner] = ["cover", "bar", "trouble"].map((id) => document.getElementById(id));
let [hasStarted, failure, uncovering] = [false, "", 0];

function uncoverSoon() {
  uncovering = setTimeout(() => (cover.hidden = true), QUIET);
}

function fail(why) {
  failure ||= why;
  banner.textContent = failure;
}

watch(({ arrived, wanted, isBusy, trouble }) => {
  // The program has most of the bar. How many assets will follow is not known.
  const part = hasStarted ? 0.8 + (0.2 * (arrived - size)) / (wanted - size) : (0.8 * arrived) / size;
  bar.value = Math.max(bar.value, part || 0);
  banner.textContent = failure || trouble || "";
  clearTimeout(uncovering);
  if (hasStarted && (!isBusy || trouble)) uncoverSoon();
});

// A browser keeps sound silent until the player has pressed something.
const outputs = new Set();
window.AudioContext = class extends AudioContext {
  constructor(...options) {
    super(...options);
    outputs.add(this);
  }
};
for (const press of ["pointerup", "keydown"]) {
  const resume = (it) => (it.state === "closed" ? outputs.delete(it) : it.resume());
  addEventListener(press, () => outputs.forEach(resume), { capture: true });
}

addEventListener("error", () => fail("The game has stopped. The browser's console says why."));

if (!document.createElement("canvas").getContext("webgl2")) {
  fail("This game needs WebGL 2. Turn on your browser's graphics acceleration.");
} else {
  const program = await download(PROGRAM);
  if (program) {
    await init({ module_or_path: await program.arrayBuffer() });
    hasStarted = true;
    uncoverSoon();
  }
}
