import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { folder, launch, visit, write } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

const minimax = readFileSync(new URL("../bots/minimax_bugs.py", import.meta.url), "utf8");
const withBug = (bug) => minimax.replace('bug: str = ""', `bug: str = "${bug}"`);
const LONG_NAME = `e-${"long".repeat(15)}`;
const SUBMISSIONS = {
  "a-sound/ai.py": minimax,
  "b-José #2/ai.py": withBug("typo"),
  "c-misnamed/AI_final.py": minimax,
  "d-wordy/ai.py": `raise ValueError("${"word ".repeat(200)}${"x".repeat(300)}")`,
  [`${LONG_NAME}/ai.py`]: withBug("swapped"),
};
for (const [path, source] of Object.entries(SUBMISSIONS)) {
  mkdirSync(join(folder, "class", path, ".."), { recursive: true });
  writeFileSync(join(folder, "class", path), source);
}
const options = ["--ask", "once", "--require", "never-loses", "--reports", join(folder, "their pages")];
const address = write(["audit", `cs50:${join(folder, "class", "*", "ai.py")}`, ...options], 4);

/* global document, NodeFilter */
/** The pairs of coordinates on a page, each with the number of lines that it takes. */
function linesOfCoordinates() {
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) {
    for (const pair of texts.currentNode.data.matchAll(/\(\d,\s\d\)/g)) {
      const range = document.createRange();
      range.setStart(texts.currentNode, pair.index);
      range.setEnd(texts.currentNode, pair.index + pair[0].length);
      found.push(new Set([...range.getClientRects()].map((box) => Math.round(box.top))).size);
    }
  }
  return found;
}

for (const width of [1280, 390]) {
  const open = (use) =>
    visit(browser, address, async (page) => {
      await page.setViewportSize({ width, height: 800 });
      await use(page);
    });

  test(`${width} px: the cards count each student once, and the failing rows are marked and first`, () =>
    open(async (page) => {
      const cards = await page.locator(".figures .card").allInnerTexts();
      assert.deepEqual(
        cards.map((card) => card.split("\n").slice(0, 2).join(": ")),
        ["Never loses: 1", "Can be beaten: 2", "Error: 1", "No file: 1"],
      );
      const names = await page.locator(".class tbody th").allInnerTexts();
      assert.deepEqual(names, ["✗ c-misnamed", "✗ d-wordy", "✗ b-José #2", `✗ ${LONG_NAME}`, "a-sound"]);
    }));

  test(`${width} px: long notes and names leave every accuracy and gate in sight`, () =>
    open(async (page) => {
      await page.locator(".class summary").click();
      assert.ok((await page.innerText(".class")).includes("x".repeat(300)));
      assert.ok(await page.locator(".class").evaluate((table) => table.scrollWidth <= table.clientWidth));
      const accuracy = page.locator(".class .accuracy").last();
      const box = await accuracy.boundingBox();
      assert.ok(box.x + box.width <= width);
      assert.match(await accuracy.innerText(), /^100/);
    }));

  test(`${width} px: a name leads to the student's page, whose coordinates are never split`, () =>
    open(async (page) => {
      await page.getByRole("link", { name: "b-José #2" }).click();
      await page.locator(".viewer").first().waitFor();
      assert.equal(await page.innerText("h1"), "b-José #2");
      assert.match(await page.innerText("main"), /A clue\s+It misses .* from \(1,\s0\) to \(1,\s2\)/);
      for (let narrower = 0; narrower < 60; narrower += 6) {
        await page.setViewportSize({ width: width - narrower, height: 800 });
        assert.equal(Math.max(...(await page.evaluate(linesOfCoordinates))), 1);
      }
    }));
}
