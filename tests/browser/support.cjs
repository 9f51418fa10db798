// A server and a headless Chromium. PAGE is the folder that `.ci/web` made, and MYRMEX the desktop program.

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const http = require("node:http");
const os = require("node:os");
const path = require("node:path");
const { after, before } = require("node:test");
const { chromium } = require("playwright-core");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const BOT = path.join(__dirname, "../fixtures/release-2/starter.wasm");

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "myrmex-page-"));
let browser, server;

// The page lies under a path, and the scratch folder beside it.
function serve(request, response) {
  const [, , ...names] = new URL(request.url, address("")).pathname.split("/");
  const file = [process.env.PAGE, scratch].map((folder) => path.join(folder, ...names)).find(fs.existsSync);
  response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[path.extname(file ?? "")] ?? "application/octet-stream" });
  response.end(file && fs.readFileSync(file));
}

before(async () => {
  server = http.createServer(serve);
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
});

after(async () => {
  await browser.close();
  server.close();
  fs.rmSync(scratch, { recursive: true });
});

function myrmex(words, cwd = scratch) {
  return JSON.parse(execFileSync(path.resolve(process.env.MYRMEX), [...words, "--json"], { cwd }));
}

function address(name) {
  return `http://127.0.0.1:${server.address().port}/game/${name}`;
}

async function newPage(context, viewport = { width: 1280, height: 720 }) {
  const page = await browser.newPage({ viewport });
  context.after(() => page.close());
  page.setDefaultTimeout(180_000);
  return page;
}

async function result(page) {
  return JSON.parse(await page.locator("body[data-result]").getAttribute("data-result"));
}

module.exports = { BOT, address, myrmex, newPage, result, scratch };
