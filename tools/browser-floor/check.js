/** `node check.js FOLDER` lists what the pages under a folder use that a browser of the floor lacks, and then fails. */

import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { isAllowed } from "./allowed.js";
import { lacking } from "./floor.js";
import { usesInMarkup } from "./markup.js";
import { newSyntax, usesInScripts } from "./scripts.js";
import { usesInStyles } from "./styles.js";

const checkout = fileURLToPath(new URL("../..", import.meta.url));
const folder = resolve(process.argv[2]);

const read = (/** @type {string} */ file) => readFileSync(file, "utf8");
const find = (/** @type {string[]} */ ...endings) => ts.sys.readDirectory(folder, endings);
const [scripts, styles, markup] = [find(".js"), find(".css"), find(".html", ".svg")];
const { options } = ts.convertCompilerOptionsFromJson(JSON.parse(read(`${checkout}/jsconfig.json`)).compilerOptions, checkout);

const uses = [
  ...usesInScripts(scripts, { ...options, baseUrl: checkout }),
  ...styles.flatMap((file) => usesInStyles(file, read(file))),
  ...markup.flatMap((file) => usesInMarkup(file, read(file))),
];

const faults = new Set();
for (const { file, line, feature } of uses) {
  const browsers = isAllowed(feature) ? [] : lacking(feature);
  if (browsers.length) faults.add(`${relative("", file)}:${line}: ${feature} is not in ${browsers.join(", ")}`);
}
for (const file of scripts) {
  const line = newSyntax(read(file));
  if (line) faults.add(`${relative("", file)}: the syntax is too new in: ${line}`);
}
if (uses.length === 0) faults.add(`${folder} has no pages`);

for (const fault of faults) console.log(fault);
console.log(`${scripts.length} scripts, ${styles.length} stylesheets, ${markup.length} templates and drawings: ${faults.size} faults`);
process.exitCode = faults.size ? 1 : 0;
