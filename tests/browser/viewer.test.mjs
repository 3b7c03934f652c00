import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, launch, testOnScreens, visit, write } from "./support.mjs";

const browser = await launch();
after(() => browser.close());
const review = write(["review", "b2 a2 a1 c3 c1 b1 a3"]);

const captions = (page) => page.locator('.viewer [role="status"]').allTextContents();
const boards = (page) => page.locator(".viewer .board:visible").evaluateAll((all) => all.map((it) => it.ariaLabel));

test("a game opens at its mistake, and buttons, keys and the graph step through it", () =>
  visit(browser, review, async (page) => {
    assert.match((await captions(page))[0], /^Move 2: x plays a2\. A mistake.* Better is a1, c1, a3 or c3/);
    assert.equal(await page.locator(".current [data-note]").count(), 5);
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await boards(page), ["o.. / xo. / ..."]);
    await page.click('[data-step="first"]');
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await boards(page), ["... / ... / ..."]);
    await page.keyboard.press("End");
    assert.match((await captions(page))[0], /The game is over: o wins/);
    await page.click('.graph [data-frame="4"]');
    assert.deepEqual(await captions(page), ["Move 4: x plays c3."]);
  }));

test("the keyboard alone reaches each of two games, and steps only that one", () =>
  visit(browser, write(["audit", "ai6"]), async (page) => {
    const before = await captions(page);
    for (const key of [...Array(7).fill("Tab"), "Enter", "ArrowRight"]) await page.keyboard.press(key);
    const [first, second] = await captions(page);
    assert.equal(first, before[0]);
    assert.match(second, /^Move 1: o plays/);
  }));

test("a board looks like its game", async () => {
  for (const [game, moves, look] of [["connect4", "4453", "rack"], ["reversi", "f5d6", "felt"], ["gomoku", "h8 i9", "wood"]]) {
    await visit(browser, write(["review", moves, "--game", game, "--time", "1ms"]), async (page) => {
      const ground = await page.getAttribute(".current use", "href");
      assert.equal(await page.getAttribute(`${ground} rect`, "class"), look);
    });
  }
});

/** A page with a frame for each of these attributes, as a notebook makes them. */
function framed(...attributes) {
  const file = join(folder, `framed-${attributes.length}.html`);
  const page = readFileSync(new URL(review), "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const frames = attributes.map((more) => `<iframe ${more} width="800" height="900" srcdoc="${page}"></iframe>`);
  writeFileSync(file, `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${frames.join("")}`);
  return pathToFileURL(file).href;
}

test("several stand on one page, and without scripts all the boards are there", () =>
  visit(browser, framed("", "", 'sandbox="allow-same-origin"'), async (page) => {
    const shown = await page.evaluate(`{
      const pages = [...document.querySelectorAll("iframe")].map((frame) => frame.contentDocument);
      pages[1].querySelector('[data-step="first"]').click();
      pages.map((it) => [...it.querySelectorAll(".board")].filter((it) => it.checkVisibility()).map((it) => it.ariaLabel));
    }`);
    assert.deepEqual([shown[0], shown[1], shown[2].length], [["... / xo. / ..."], ["... / ... / ..."], 8]);
  }, { allows: /sandbox|script/i }));

const games = join(folder, "games.txt");
// In the first, moves 2, 3 and 4 are mistakes, and the last of them decides.
const TURNS = "b2 a2 c2 b1 c1 a3 c3";
writeFileSync(games, `${TURNS}\n${"b2 a2 a1 c3 c1 b1 a3\n".repeat(3)}`);
const several = write(["review", "--file", games]);
const moveNumbers = async (page) => (await captions(page)).map((it) => Number(/\d+/.exec(it)));
const hash = (page) => page.evaluate("location.hash");

testOnScreens("the deciding move stands out, and buttons and keys go to it and to the next mistake", browser, write(["review", TURNS]), async (page) => {
  assert.deepEqual(await page.locator(".moves .mistake").allInnerTexts(), ["2. a2 ?", "3. c2 ?", "4. b1 ??"]);
  const grounds = await page.evaluate('[...document.querySelectorAll(".moves .mistake")].map((it) => getComputedStyle(it).backgroundColor)');
  assert.notEqual(grounds[2], grounds[1]);
  const visited = [];
  for (const key of "mmmd") {
    await page.keyboard.press(key);
    visited.push(...(await moveNumbers(page)));
  }
  assert.deepEqual(visited, [3, 4, 2, 4]);
  assert.match((await captions(page))[0], /This move decided the game\./);
  assert.equal(await page.locator('.current [data-note="??"]').count(), 1);
  await page.getByRole("button", { name: "Next mistake" }).click();
  assert.deepEqual(await moveNumbers(page), [2]);
  await page.getByRole("button", { name: "Deciding move" }).click();
  assert.deepEqual(await moveNumbers(page), [4]);
});

testOnScreens("the arrow keys step the game whose title has the focus", browser, several, async (page) => {
  await page.locator("summary").nth(1).press("ArrowRight");
  assert.deepEqual(await moveNumbers(page), [2, 3, 2, 2]);
  assert.ok(await page.locator(".viewer").nth(1).isVisible());
});

testOnScreens("the arrow keys step no game that was scrolled off the screen", browser, several, async (page) => {
  await page.evaluate('document.querySelectorAll("details").forEach((it) => (it.open = true))');
  for (const focused of ["summary", '[data-step="next"]']) {
    await page.locator(focused).first().focus();
    await page.evaluate("scrollTo(0, document.body.scrollHeight)");
    await page.keyboard.press("ArrowRight");
  }
  assert.deepEqual(await moveNumbers(page), [2, 2, 2, 4]);
});

testOnScreens("the address names the open game and move, and leads there", browser, several, async (page) => {
  await page.locator("summary").nth(2).click();
  assert.equal(await hash(page), "#game=3&move=2");
  await page.keyboard.press("ArrowRight");
  assert.equal(await hash(page), "#game=3&move=3");
  await visit(browser, `${several}#game=4&move=6`, async (shared) => {
    assert.deepEqual(await moveNumbers(shared), [2, 2, 2, 6]);
    const board = await shared.locator(".diagram.current").last().boundingBox();
    assert.ok(board.y >= 0 && board.y < page.viewportSize().height / 2, `${board.y}`);
    await shared.evaluate('location.hash = "game=9"');
    await shared.getByText("This page has no game 9.").waitFor();
  }, { viewport: page.viewportSize() });
});

test("an address has a game's own number, wherever it stands on the page", () =>
  visit(browser, `${write(["review", "--file", games, "--only", "3"])}#game=3&move=start`, async (page) => {
    assert.match((await captions(page))[0], /^The start/);
  }));

test("a pass has an address of its own, and shifts no move's number", () =>
  visit(browser, `${write(["review", "c4d4a2c1d2b4d3d1a3a4b1", "--game", "reversi:4"])}#move=start`, async (page) => {
    const seen = [];
    while ((await page.getAttribute('[data-step="next"]', "aria-disabled")) === "false") {
      await page.keyboard.press("ArrowRight");
      seen.push([(await hash(page)).split("move=")[1], (await captions(page))[0]]);
    }
    assert.ok(seen.some(([move]) => move.endsWith("-pass")));
    for (const [move, caption] of seen) assert.match(caption, move.endsWith("-pass") ? /and passes/ : new RegExp(`^Move ${move}:`));
  }));

testOnScreens("the graph keeps its place whatever the caption's length", browser, review, async (page) => {
  const places = await page.evaluate(`[...document.querySelectorAll(".moves button")].map((button) => {
    button.click();
    return document.querySelector(".graph").getBoundingClientRect().top + scrollY;
  })`);
  assert.deepEqual(places, Array(7).fill(places[0]));
});
