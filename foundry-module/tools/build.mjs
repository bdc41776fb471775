// Bundles the module, the home page and the practice table into the Python package, which serves and installs them.

import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import * as esbuild from "esbuild";

import { GAMES } from "../practice-table/catalogue.mjs";
import { writeManual } from "./manual.mjs";
import { replaceFile } from "./write-file.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PACKAGE = join(ROOT, "../sidecar/skillkeeper");
const MODULE = join(PACKAGE, "static/module");
const HOME = join(PACKAGE, "static/home");
const PRACTICE = join(PACKAGE, "static/practice");

/** @param {string} path */
const read = (path) => readFile(join(ROOT, path), "utf8");

/**
 * @param {string} folder
 * @param {RegExp} pattern
 */
async function filesIn(folder, pattern) {
  const names = await readdir(join(ROOT, folder));
  return names
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);
}

/**
 * @param {string} outfile
 * @param {esbuild.BuildOptions} options
 */
async function bundle(outfile, options) {
  const { outputFiles } = await esbuild.build({
    absWorkingDir: ROOT,
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    loader: { ".woff2": "file" },
    assetNames: "fonts/[name]",
    write: false,
    ...options,
  });
  await Promise.all(outputFiles.map((file) => replaceFile(file.path, file.contents)));
}

/**
 * @param {string} outfile
 * @param {string[]} paths
 */
function bundleStyles(outfile, paths) {
  const contents = paths.map((path) => `@import "./${path}";`).join("\n");
  return bundle(outfile, { stdin: { contents, loader: "css", resolveDir: ROOT } });
}

/**
 * @param {string} folder
 * @param {Record<string, string>} libraries The name of each bundled package's licence file.
 */
async function writeLicence(folder, libraries) {
  const notices = [await read("../LICENSE")];
  for (const [name, file] of Object.entries(libraries)) {
    notices.push(`This folder includes ${name}, under these terms:\n\n${await read(`node_modules/${name}/${file}`)}`);
  }
  await replaceFile(join(folder, "LICENSE"), notices.join(`\n${"-".repeat(79)}\n\n`));
}

/** The English text is the sidecar's, which needs it for the terminal and for exports. */
async function languageFile() {
  const files = (await readdir(PACKAGE, { recursive: true })).filter((file) => file.endsWith(".en.json")).sort();
  const parts = await Promise.all(files.map(async (file) => JSON.parse(await readFile(join(PACKAGE, file), "utf8"))));
  return JSON.stringify({ SKILLKEEPER: Object.assign({}, ...parts) }, null, 2);
}

const [, version] = /__version__ = "(.+)"/.exec(await readFile(join(PACKAGE, "__init__.py"), "utf8"));
const manifest = { ...JSON.parse(await read("module.json")), version };
const define = { SKILLKEEPER_VERSION: JSON.stringify(version) };
const LIBRARIES = { "@msgpack/msgpack": "LICENSE", idb: "LICENSE", idiomorph: "LICENSE" };
const FONTS = { "@fortawesome/fontawesome-free": "LICENSE.txt", "@fontsource/signika": "LICENSE" };
const practicePage = await read("practice-table/index.html");
const gameStyles = await filesIn("practice-table/games", /\.css$/);

const outcomes = await Promise.allSettled([
  replaceFile(join(MODULE, "module.json"), JSON.stringify(manifest, null, 2)),
  bundle(join(MODULE, "skillkeeper.mjs"), {
    entryPoints: ["src/main.mjs"],
    define,
  }),
  bundleStyles(join(MODULE, "styles/skillkeeper.css"), ["styles/skillkeeper.css"]),
  replaceFile(join(MODULE, "lang/en.json"), await languageFile()),
  writeManual(join(ROOT, "../docs"), join(MODULE, "manual")),
  writeLicence(MODULE, LIBRARIES),

  replaceFile(join(HOME, "index.html"), await read("home/index.html")),
  replaceFile(join(HOME, "icon.svg"), await read("home/icon.svg")),
  bundle(join(HOME, "home.mjs"), { entryPoints: ["home/main.mjs"], define }),
  bundleStyles(join(HOME, "home.css"), ["home/home.css"]),
  writeLicence(HOME, { ...LIBRARIES, ...FONTS }),

  replaceFile(join(PRACTICE, "index.html"), practicePage),
  // As in Foundry, an application's hooks are named after its classes.
  bundle(join(PRACTICE, "table.mjs"), { entryPoints: ["practice-table/main.mjs"], keepNames: true }),
  bundleStyles(join(PRACTICE, "table.css"), ["practice-table/styles/index.css", ...gameStyles]),
  ...GAMES.map(({ id }) =>
    bundle(join(PRACTICE, `games/${id}.mjs`), { entryPoints: [`practice-table/games/${id}.mjs`] }),
  ),
  writeLicence(PRACTICE, FONTS),
]);

for (const { reason } of outcomes.filter(({ status }) => status === "rejected")) {
  // esbuild has already printed its own errors.
  if (!reason.errors) console.error(reason);
  process.exitCode = 1;
}
