import assert from "node:assert/strict";
import { after } from "node:test";

import { launch, testOnScreens, write } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

/** For each board in sight: its coordinates' size in pixels, its frames, and its bold and faint notes. */
const BOARDS = `[...document.querySelectorAll("svg.board")].filter((it) => it.checkVisibility()).map((board) => {
  const label = document.querySelector(board.querySelector("use").getAttribute("href") + " .coordinate");
  const notes = (selector) => [...board.querySelectorAll(selector)].map((it) => it.dataset.note).join("");
  return {
    labelSize: parseFloat(getComputedStyle(label).fontSize) * board.getScreenCTM().a,
    frames: (board.querySelector('[style*="at-frame"]')?.points.length ?? 1) - 1,
    bold: notes("[data-note]:not(.common)"),
    faint: notes(".common"),
  };
})`;

const gomoku = write(["audit", "random", "--game", "gomoku", "--sample", "2", "--questions", "0", "--seed", "1"]);

testOnScreens("two hundred wrong moves do not bury the right one", browser, gomoku, async (page) => {
  // The last board is of an attack, which shows only the one move that was played.
  const boards = (await page.evaluate(BOARDS)).slice(0, -1);
  assert.ok(boards.length > 0);
  for (const { frames, bold, faint } of boards) {
    assert.match(`${bold} ${faint}`, /^!+ \?{100,}$/);
    assert.equal(frames, bold.length);
  }
});

const viewed = write(["review", "h8 i9", "--game", "gomoku", "--time", "1ms"]);

for (const [name, address] of Object.entries({ "a position": gomoku, "a game": viewed })) {
  testOnScreens(`Gomoku's coordinates can be read in ${name}`, browser, address, async (page) => {
    const sizes = (await page.evaluate(BOARDS)).map((board) => board.labelSize);
    assert.ok(sizes.length > 0 && sizes.every((size) => size >= 12), `${sizes}`);
  });
}
