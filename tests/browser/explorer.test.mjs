import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { folder, launch, testOnScreens, visit, write } from "./support.mjs";

const browser = await launch();
after(() => browser.close());
const ttt = write(["explore"]);

const square = (page, name) => page.locator(`#board [aria-label^="${name}"]`);
const status = (page) => page.innerText("#status");
const moves = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("moves");
const labels = (locator) => locator.evaluateAll((all) => all.map((element) => element.ariaLabel));
const titles = (locator) => locator.evaluateAll((all) => all.map((element) => element.title));
const lastRow = (page) => page.locator(".ply").last().locator(".node");

async function play(page, names) {
  for (const name of names.split(" ")) await square(page, name).click();
}

test("a game is played to its end, and the winning line is marked", () =>
  visit(browser, `${ttt}#player=ai1`, async (page) => {
    await play(page, "a3 b3 c3");
    assert.equal(moves(page), "a3,a1,b3,b1,c3");
    assert.equal(await status(page), "Game over: o wins");
    assert.deepEqual(await labels(page.locator(".winning")), ["a3, o", "b3, o", "c3, o"]);
    await square(page, "b2").click({ force: true });
    assert.equal(moves(page), "a3,a1,b3,b1,c3");
  }));

test("undo takes back a move with its answer, and the arrows step one ply", () =>
  visit(browser, `${ttt}#player=ai1`, async (page) => {
    await play(page, "a3 b3");
    const steps = { undo: "a3,a1", back: "a3", forward: "a3,a1", restart: "" };
    for (const [button, line] of Object.entries(steps)) {
      await page.click(`#${button}`);
      assert.equal(moves(page), line);
    }
  }));

test("changing sides plays nothing, M plays only for the opponent, and the focus is kept", () =>
  visit(browser, `${ttt}#player=ai1`, async (page) => {
    await page.focus("#values");
    await page.keyboard.press("m");
    await page.selectOption("#you", "x");
    assert.equal(moves(page), "");
    await page.press("#reply", "Enter");
    assert.equal(moves(page), "a1");
    assert.equal(await page.evaluate("document.activeElement.parentElement.id"), "board");
    await play(page, "c3");
    await page.press("#values", "u");
    assert.equal(moves(page), "a1");
  }));

test("an arrow key stops at the board's edge", () =>
  visit(browser, ttt, async (page) => {
    await square(page, "c1").press("ArrowRight");
    assert.match(await page.evaluate("document.activeElement.ariaLabel"), /^c1/);
  }));

test("a link is read as people write it, and an exercise starts again from its own position", () =>
  visit(browser, `${ttt}#moves=b2&you=X&values=true&candidates=No&player=AI1&fold=maybe`, async (page) => {
    assert.deepEqual([await page.isChecked("#values"), await page.isChecked("#candidates")], [true, false]);
    assert.match(await page.textContent("#notice"), /^The link's fold=maybe is neither/);
    await play(page, "c3");
    assert.equal(moves(page), "b2,c3,a1");
    await page.reload();
    await page.click("#restart");
    await page.keyboard.press("]");
    assert.equal(moves(page), "b2");
  }));

test("the page says whose choices it shows", () =>
  visit(browser, `${ttt}#player=ai1`, async (page) => {
    assert.match(await page.textContent("#commentary"), /^In your place ai1 would play a1/);
    assert.match(await page.textContent("#about"), /^ai1: \w+/);
  }));

test("a shared link shows the same position, values and mistakes", () =>
  visit(browser, ttt, async (page) => {
    await page.selectOption("#player", "ai2");
    await page.selectOption("#you", "both");
    await play(page, "b2");
    await visit(browser, page.url(), async (shared) => {
      assert.equal(await status(shared), "x to move\nWith perfect play: draw");
      assert.deepEqual((await labels(shared.locator("#board button"))).slice(0, 2), [
        "a1, draw, 13% chance from ai2",
        "b1, loss in 3, 13% chance from ai2, a mistake",
      ]);
      assert.equal(await shared.locator("#board .mistake").count(), 4);
    });
  }));

test("a bad link says what is wrong, and shows what it can", () =>
  visit(browser, `${ttt}#moves=Ｂ２,b2,a1&player=<b>nobody`, async (page) => {
    assert.match(await page.textContent("#notice"), /“b2” cannot be played.*no player “<b>nobody”/);
    assert.equal(await square(page, "b2").getAttribute("aria-label"), "b2, o");
  }));

test("the tree is walked, with mirror images folded or not", () =>
  visit(browser, `${ttt}#candidates=off`, async (page) => {
    assert.equal(await lastRow(page).count(), 9);
    await page.check("#fold");
    assert.equal(await lastRow(page).count(), 3);
    await lastRow(page).last().click();
    assert.deepEqual(await titles(lastRow(page)), [
      "a1, draw, mirrored by c1 a3 c3",
      "b1, o wins, mirrored by a2 c2 b3",
    ]);
    await lastRow(page).last().click();
    assert.equal(moves(page), "b2,b1");
    await page.locator(".node").first().click();
    assert.equal(moves(page), "");
  }));

test("the keyboard alone plays, undoes and walks the tree", () =>
  visit(browser, `${ttt}#player=ai1`, async (page) => {
    const steps = [
      ["Tab Tab Tab ArrowDown ArrowRight Enter", "b2,a1"],
      ["[", "b2"],
      ["]", "b2,a1"],
      ["u", ""],
      [`${"Tab ".repeat(11)}Enter`, "b1"],
      ["Tab Enter", "c1"],
    ];
    for (const [keys, line] of steps) {
      for (const key of keys.split(" ")) await page.keyboard.press(key);
      assert.equal(moves(page), line, keys);
    }
  }));

test("a page that was cut short says where it ends", () =>
  visit(browser, write(["explore", "--game", "reversi", "--depth", "2"]), async (page) => {
    await play(page, "f5");
    assert.match(await status(page), /^This page ends here, at depth 2/);
  }));

test("a forced pass has a button", () => {
  const board = "xxxx/xxxx/xxxx/xxo. o";
  const address = write(["explore", "--game", "reversi:4", "--position", board]);
  return visit(browser, `${address}#you=both`, async (page) => {
    await page.click("#pass");
    assert.equal(moves(page), "pass");
    assert.match(await status(page), /white had no move, and passed/);
  });
});

test("a bot named on the command line is the opponent, and its label stays text", () => {
  const [label, bot] = ['</script><script>"&', join(folder, "last.js")];
  writeFileSync(
    bot,
    `require("readline").createInterface({ input: process.stdin })
       .on("line", (line) => console.log(JSON.parse(line).legal.at(-1)));`,
  );
  return visit(browser, write(["explore", `${label}=cmd:node "${bot}"`]), async (page) => {
    await play(page, "a1");
    assert.equal(moves(page), "a1,c3");
    await page.reload();
    assert.equal(await page.inputValue("#player"), label);
    assert.ok((await page.textContent("#commentary")).includes(`${label} would play b3`));
  });
});

test("a link may run its squares together and leave out passes, and discs are counted", () =>
  visit(browser, `${write(["explore", "--game", "reversi:4"])}#you=both&moves=c4d4a2c1d2b4d3d1a3a4b1`, async (page) => {
    assert.equal(await page.textContent("#notice"), "");
    assert.match(await status(page), /black 4, white 11/);
  }));

test("in Connect Four a click anywhere in a column drops a stone, and a link may run its digits together", () =>
  visit(browser, `${write(["explore", "--game", "connect4:4,4,3"])}#moves=23&you=both`, async (page) => {
    assert.deepEqual(await page.locator("#board > span").allInnerTexts().then((all) => all.slice(-4)), ["1", "2", "3", "4"]);
    await square(page, "column 2, b4").click();
    assert.equal(moves(page), "2,3,2");
    assert.deepEqual(await labels(page.locator("#board .last")), ["column 2, b2, o"]);
  }));

testOnScreens("typing in the list of opponents chooses one, and leaves the game", browser, `${write(["explore", "random"])}#player=ai1`, async (page) => {
  await play(page, "a3 b3");
  await page.focus("#player");
  await page.keyboard.type("random");
  await page.keyboard.press("Tab");
  assert.deepEqual([await page.inputValue("#player"), moves(page)], ["random", "a3,a1,b3,b1"]);
});

testOnScreens("an exercise is kept when one undoes past its start and plays on", browser, `${ttt}#moves=b2,a1&player=ai1`, async (page) => {
  await page.click("#undo");
  await play(page, "c3");
  assert.equal(moves(page), "c3,a1");
  await page.click("#restart");
  assert.equal(moves(page), "b2,a1");
  await page.click("#undo");
  await page.reload();
  await page.getByRole("button", { name: "Start again" }).click();
  assert.equal(moves(page), "b2,a1");
});

/** A player that answers each request with the value of an expression of `legal`. */
function bot(label, expression) {
  const file = join(folder, `${label}.js`);
  writeFileSync(
    file,
    `require("readline").createInterface({ input: process.stdin })
       .on("line", (line) => { const { legal } = JSON.parse(line); console.log(${expression}); });`,
  );
  return `${label}=cmd:node "${file}"`;
}

const faulty = write(["explore", "--depth", "3", bot("crashes", "legal.no.such"), bot("slips", 'legal.length === 8 ? "z9" : legal[0]')], 4);

testOnScreens("a bot that always crashes gets a page that says what it lacks, and claims no forfeit", browser, faulty, async (page) => {
  assert.match(await page.innerText(".stamp"), /incomplete.*no answers of crashes.*TypeError/is);
  assert.equal(await page.locator(".stamp").count(), 1);
  await play(page, "b2");
  assert.equal((await page.innerText("#commentary")).trim(), "This page has no answer of crashes for this position.");
  await page.selectOption("#player", "slips");
  assert.equal((await page.innerText("#commentary")).trim(), "slips forfeits here.");
});
