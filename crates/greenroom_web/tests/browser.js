// The tests of `cargo xtask web --test`, in Chromium. ONLY picks some by a part of their names.

const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");

fs.writeFileSync(path.join(process.env.SCRATCH, "console.log"), "");
for (const [name, body] of Object.entries({ ...require("./stories.js"), ...require("./village.js") })) {
  test(name, { skip: !name.includes(process.env.ONLY ?? "") }, body);
}
