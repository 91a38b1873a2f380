// node walk.mjs WALKS FILE.ink...: for each file, prints that many seeded walks through it in inkjs.
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Compiler, CompilerOptions } from "inkjs/full";

const MOST_CHOICES = 120;
const read = (path) => readFileSync(path, "utf8").replace(/^\uFEFF/, "");

function compile(path) {
  const files = {
    ResolveInkFilename: (name) => resolve(dirname(path), name),
    LoadInkFileContents: read,
  };
  const compiler = new Compiler(read(path), new CompilerOptions(path, [], true, null, files));
  try {
    return compiler.Compile();
  } catch (error) {
    throw new Error(`${path}: ${compiler.errors.join("\n") || error}`);
  }
}

function walk(story, seed) {
  const below = (count) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return (seed >>> 12) % count;
  };
  const [choices, events] = [[], []];
  story.ResetState();
  // Greenroom ends a story that runs out of content, where Ink also complains.
  story.onError = (message, type) => {
    if (type === 2 && !/ran out of content|unexpectedly reached end of content/.test(message)) {
      throw new Error(message);
    }
  };
  for (;;) {
    while (story.canContinue) {
      events.push({ line: story.Continue(), tags: story.currentTags });
    }
    const options = story.currentChoices.map((choice) => choice.text);
    if (options.length === 0) return { choices, events, ended: true };
    events.push({ options });
    if (choices.length === MOST_CHOICES) return { choices, events, ended: false };
    choices.push(below(options.length) + 1);
    story.ChooseChoiceIndex(choices.at(-1) - 1);
  }
}

const [count, ...paths] = process.argv.slice(2);
const walks = paths.map((path) => {
  const story = compile(path);
  try {
    return Array.from({ length: Number(count) }, (_, index) => walk(story, index * 7919 + 1));
  } catch (error) {
    throw new Error(`${path}: ${error.message}`);
  }
});
process.stdout.write(JSON.stringify(walks));
