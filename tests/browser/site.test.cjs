// Visits a contest's site as a student would, after it has been moved away from the contest's folder.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { before, test } = require("node:test");
const { BOT, address, myrmex, newPage, result, scratch } = require("./support.cjs");

const LONG_NAME = "Introduction_to_programming_final_submission_of_ann_for_the_contest";
const CONTEST = `tournament --entries entries --brain classic --brain random --preset frontier --seed 1 --maps 1
  --set map.width=100 --set map.height=100 --set match.seconds=8 --record replays --report site`.split(/\s+/);

before(() => {
  const contest = path.join(scratch, "contest");
  fs.mkdirSync(path.join(contest, "entries", LONG_NAME), { recursive: true });
  fs.copyFileSync(BOT, path.join(contest, "entries", LONG_NAME, "bot.wasm"));
  fs.writeFileSync(path.join(contest, "entries", "dana.c"), "");
  myrmex([...CONTEST, "--viewer", path.resolve(process.env.PAGE)], contest);
  fs.renameSync(path.join(contest, "site"), path.join(scratch, "moved"));
  fs.rmSync(contest, { recursive: true });
});

async function assertFits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
}

for (const width of [360, 1280]) {
  test(`${width} pixels wide, a student finds why she lost and watches that match`, async (context) => {
    const page = await newPage(context, { width, height: 720 });
    await page.goto(address("moved/index.html"));
    await page.getByText("dana.c").waitFor();
    await assertFits(page);

    await page.locator(".standings").getByRole("link", { name: "random" }).click();
    assert.match(await page.locator(".why").textContent(), /that it lost/);
    assert.ok((await page.locator(".sketch").first().boundingBox()).width >= 280);
    await page.getByText("Map 1").click();
    await assertFits(page);

    const file = await page.getByRole("link", { name: "Replay file" }).first().getAttribute("href");
    await page.getByRole("link", { name: "Watch" }).first().click();
    assert.deepEqual(await result(page), myrmex(["replay", "--check", path.join("moved", file)]));
  });
}
