// Fetches the game's files: only those that were uploaded, and again whenever the connection fails.

import sizes from "./files.js";

const LONGEST_SILENCE = 20_000;
const LONGEST_PAUSE = 10_000;
const hostFetch = window.fetch.bind(window);

/** The bytes that have come of each download that is under way, and why some are stuck. */
const running = new Map();
const troubles = new Map();
let finished = 0;
let report = () => {};

/** Calls `listener({ arrived, wanted, isBusy, trouble })` whenever a download moves. */
export function watch(listener) {
  report = () => {
    let [arrived, wanted] = [finished, finished];
    for (const [{ name }, bytes] of running) {
      arrived += bytes;
      wanted += sizes[name];
    }
    const [trouble] = troubles.values();
    listener({ arrived, wanted, isBusy: running.size > 0, trouble });
  };
}

async function attempt(job) {
  const stop = new AbortController();
  let timer;
  const heard = (bytes) => {
    running.set(job, bytes);
    report();
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), LONGEST_SILENCE);
  };
  try {
    heard(0);
    const url = job.name.split("/").map(encodeURIComponent).join("/");
    const response = await hostFetch(url, { signal: stop.signal });
    const isPage = response.headers.get("content-type")?.startsWith("text/html");
    const isStandIn = response.ok && isPage && !/\.html?$/i.test(job.name);
    if (isStandIn || [403, 404].includes(response.status)) return null;
    if (!response.ok) throw new Error(`status ${response.status}`);
    const count = new TransformStream({
      transform(chunk, next) {
        heard(running.get(job) + chunk.length);
        next.enqueue(chunk);
      },
    });
    return await new Response(response.body.pipeThrough(count)).blob();
  } finally {
    clearTimeout(timer);
  }
}

/** A file's content, or null if there is none. It waits for as long as the connection is down. */
export async function download(name) {
  if (!Object.hasOwn(sizes, name)) {
    console.debug(`${name} is not in files.js, so it is not asked for`);
    return null;
  }
  const job = { name };
  for (let pause = 500; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
    try {
      const content = await attempt(job);
      if (content) troubles.delete(name);
      else troubles.set(name, `${name} is missing from this site.`);
      running.delete(job);
      finished += sizes[name];
      report();
      return content;
    } catch (error) {
      console.warn(`${name} did not arrive: ${error}`);
      troubles.set(name, `${name} has not arrived. Check your connection; it will be tried again.`);
      report();
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
}

// Bevy asks for each asset by its path, as a string.
window.fetch = async (request, options) => {
  if (typeof request !== "string" || !request.startsWith("assets/")) return hostFetch(request, options);
  const parts = [];
  for (const part of request.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  const content = await download(parts.join("/"));
  return new Response(content, { status: content ? 200 : 404 });
};
