// Drives the browser build.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { BOT, address, myrmex, newPage, result } = require("./support.cjs");

// Long enough for the colonies to grow and fight.
const MINUTE = ["match.seconds=60"];
// Where this button lies at 1280 by 720.
const NEW_MAP = { x: 400, y: 703 };

async function visit(context, query, prepare = () => {}) {
  const page = await newPage(context);
  await page.addInitScript(prepare);
  await page.goto(address(`index.html?${query}`));
  return page;
}

async function open(context, query) {
  const page = await visit(context, query);
  await page.locator("#cover:not(:has(#afresh[hidden])), #cover[hidden]").waitFor({ state: "attached" });
  assert.ok(await page.locator("#cover").isHidden(), await page.locator("#message").textContent());
  return page;
}

async function failure(page) {
  await page.locator("#afresh").waitFor();
  return page.locator("#message").textContent();
}

async function drop(page, file) {
  const handOver = ([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  };
  await page.evaluate(handOver, [path.basename(file), [...fs.readFileSync(file)]]);
}

for (const preset of ["frontier", "arena", "melee"]) {
  test(`a seed of ${preset} gives the desktop's match`, async (context) => {
    const page = await open(context, `preset=${preset}&seed=7&set=${MINUTE}&speed=max`);
    assert.deepEqual(await result(page), myrmex(["run", "--preset", preset, "--seed", "7", "--set", ...MINUTE]));
  });
}

test("a dropped bot takes a seat, and plays the desktop's match", async (context) => {
  const page = await open(context, `seed=7&set=${MINUTE}&speed=max&paused`);
  await drop(page, BOT);
  const brains = ["wasm:starter.wasm", "raider", "marshal"].flatMap((brain) => ["--brain", brain]);
  assert.deepEqual(await result(page), myrmex(["run", "--seed", "7", "--set", ...MINUTE, ...brains], path.dirname(BOT)));
});

test("it draws, saves a picture, and a click on New map changes the address", async (context) => {
  const page = await open(context, "preset=frontier&seed=7&paused");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("p")]);
  const picture = fs.readFileSync(await download.path());
  assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [1280, 720]);
  assert.ok(picture.length > 100_000, "a picture of one colour would be far smaller");

  await page.mouse.move(NEW_MAP.x, NEW_MAP.y, { steps: 5 });
  await page.waitForTimeout(2000);
  await page.mouse.click(NEW_MAP.x, NEW_MAP.y, { delay: 300 });
  await page.waitForFunction(() => /^\?seed=\d{3,}&preset=frontier$/.test(location.search));
});

test("a replay from the desktop opens at the time that the link names", async (context) => {
  const played = myrmex(["run", "--preset", "frontier", "--seed", "3", "--set", ...MINUTE, "--record", "m.myrmex"]);
  const page = await open(context, "replay=m.myrmex&at=59");
  assert.deepEqual(await result(page), played);
});

test("the browser keeps its own keys", async (context) => {
  const page = await open(context, "paused");
  const isSwallowed = (key) =>
    page.evaluate((key) => !document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true })), key);
  assert.ok(await isSwallowed({ key: "v", code: "KeyV" }));
  assert.ok(!(await isSwallowed({ key: "F5", code: "F5" })) && !(await isSwallowed({ key: "l", code: "KeyL", ctrlKey: true })));
});

for (const [query, cause] of [
  ["set=colony.workers=<b>x</b>", "`<b>x</b>`"],
  ["set=map.width=4096&set=map.height=4096", "too large for a browser's memory"],
  ["brain=exec:python3 bot.py", "can't run programs"],
  ["replay=//localhost:9/m.myrmex", "nothing is fetched from another"],
]) {
  test(`the address ${query} is refused with its reason`, async (context) => {
    const message = await failure(await visit(context, query));
    assert.ok(message.includes(cause), message);
  });
}

test("without WebGL 2, or once it is lost, the page says so", async (context) => {
  const without = await visit(context, "", () => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await failure(without), /no WebGL 2/);
  const page = await open(context, "paused");
  await page.evaluate(() => document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  assert.match(await failure(page), /taken the graphics away/);
});

test("the game follows the size of the browser's window", async (context) => {
  const page = await open(context, "paused");
  await page.setViewportSize({ width: 700, height: 900 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 700 && document.querySelector("canvas").height === 900);
});

test("opened from disk, the page says that it needs a server", async (context) => {
  const page = await newPage(context);
  await page.goto(pathToFileURL(path.resolve(process.env.PAGE, "index.html")).href);
  assert.match(await page.locator("#message").textContent(), /only from a web server/);
});
