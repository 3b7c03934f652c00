import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { folder, launch, require, testOnScreens, visit, write } from "./support.mjs";

const browsers = { light: await launch("light"), dark: await launch("dark") };
const browser = browsers.light;
after(() => Promise.all(Object.values(browsers).map((it) => it.close())));

const LABEL = '<script>"&';
const checks = join(folder, "tttbench.toml");
writeFileSync(
  checks,
  `[[check]]\nname = '${LABEL}'\nplayer = "ai6"\nrequire = "never-loses"\n
   [[check]]\nplayer = "ai14"\nagainst = "ai2"\nsprt = [0, 10]\n`,
);
const LABELLED = {
  explore: `${write(["explore", `${LABEL}=ai6`])}#moves=b2`,
  match: write(["match", `${LABEL}=ai7`, "ai2", "--sprt", "0,10", "--seed", "1"]),
  domemo: write(["match", `${LABEL}=possible`, "random", "random", "--game", "domemo", "--seed", "1"]),
  tournament: write(["tournament", `${LABEL}=ai7`, "ai2", "ai14", "--seed", "1"]),
  audit: write(["audit", `${LABEL}=ai6`]),
  check: write(["check", checks], 1),
  sampled: write(["audit", `${LABEL}=safe`, "--game", "connect4", "--sample", "60", "--questions", "200"]),
  forfeit: write(["match", `${LABEL}=cmd:node -e "console.log('<i>')"`, "ai2", "-n", "1", "--startup-time", "5s"], 4),
  class: write(["audit", `${LABEL}=ai6`, `${"long".repeat(30)}=ai14`, `${LABEL}2=py:<b>.py`, "--reports", folder], 4),
  feedback: pathToFileURL(join(folder, "_script___.html")).href,
};
const record = join(folder, "games.jsonl");
write(["match", "a_long_name_for_a_player=ai7", "ai2", "-n", "20", "--seed", "1", "--record", record]);
const PAGES = {
  ...LABELLED,
  tree: write(["tree", "--stats"]),
  review: write(["review", "e6f4e3f6g5d6e7f5c5", "--game", "reversi", "--time", "1ms"]),
  games: write(["review", "--file", record]),
};

for (const [name, address] of Object.entries(LABELLED)) {
  test(`${name}: a label appears as text`, () =>
    visit(browser, address, async (page) => {
      assert.ok((await page.innerText("body")).includes(LABEL));
    }));
}

for (const [name, address] of Object.entries(PAGES)) {
  test(`${name}: it passes axe's checks on a phone and a desktop, in light and dark`, async () => {
    for (const colorScheme in browsers) {
      await visit(browsers[colorScheme], address, async (page) => {
        assert.ok(await page.evaluate(`matchMedia("(prefers-color-scheme: ${colorScheme})").matches`));
        await page.evaluate(require("axe-core").source);
        for (const width of [320, 1200]) {
          await page.setViewportSize({ width, height: 640 });
          assert.ok((await page.evaluate("document.documentElement.scrollWidth")) <= width);
          const violations = await page.evaluate("axe.run().then((it) => it.violations.map((one) => one.id + one.nodes[0].html))");
          assert.deepEqual(violations, [], `${width}, ${colorScheme}: ${violations}`);
        }
      }, { colorScheme });
    }
  });
}

test("forty players' scores can be read, and a long name leaves the numbers in sight", () => {
  const players = [`${"long".repeat(30)}=ai14`, ...Array(39).fill("ai2")];
  return visit(browser, write(["tournament", ...players, "-n", "2"]), async (page) => {
    assert.ok((await page.locator(".heat g text").first().boundingBox()).height >= 11);
    await page.setViewportSize({ width: 360, height: 640 });
    const score = await page.locator("main > .table tbody td:nth-child(3)").first().boundingBox();
    assert.ok(score.x + score.width < 360);
    await page.locator(".heat .scroll-hint").waitFor();
  });
});

/** The texts that reach past the edge of their card, with everything unfolded. */
const CLIPPED = `{
  document.querySelectorAll("details").forEach((it) => (it.open = true));
  [...document.querySelectorAll(".card :is(th, td, dt, dd, b, .label, .plot text, .scale text)")].filter((it) => {
    const [own, card] = [it, it.closest(".card")].map((element) => element.getBoundingClientRect());
    // Firefox gives inline text a scroll width, but no client width.
    const isBox = it.clientWidth > 0 && !it.ownerSVGElement;
    return own.width > 0 && (own.left < card.left || own.right > card.right || isBox && it.scrollWidth > it.clientWidth + 1);
  }).map((it) => it.textContent);
}`;

for (const [name, address] of Object.entries(PAGES)) {
  testOnScreens(`${name}: no number or heading is clipped`, browser, address, async (page) => {
    assert.deepEqual(await page.evaluate(CLIPPED), []);
    assert.equal(await page.locator(".scroll-hint:visible").count(), 0);
  });
}

test("on a phone each figure of a wide table has its name", () =>
  visit(browser, PAGES.games, async (page) => {
    const names = await page.evaluate(`[...document.querySelector("tbody tr").cells].map((it) => getComputedStyle(it, "::before").display + " " + it.dataset.name)`);
    assert.ok(names.includes("block accuracy") && names.includes("block decisive positions"), `${names}`);
  }, { viewport: { width: 390, height: 700 } }));

for (const name of ["match", "tree"]) {
  testOnScreens(`${name}: each line of its charts can be seen`, browser, PAGES[name], async (page) => {
    const lines = await page.evaluate(`[...document.querySelectorAll(".plot :is(line, polyline)")].map((line) => {
      const { stroke, strokeWidth } = getComputedStyle(line);
      return { kind: line.classList[0], stroke, width: parseFloat(strokeWidth), ground: getComputedStyle(line.closest(".card")).backgroundColor };
    })`);
    assert.deepEqual([...new Set(lines.map((line) => line.kind))].slice(0, 2), ["grid", name === "match" ? "level" : "series-1"]);
    assert.deepEqual(lines.filter(({ stroke, width, ground }) => width < 1 || ["none", ground].includes(stroke)), []);
  });
}

testOnScreens("the letters of the reference players do not overlap, and stay in their row", browser, PAGES.sampled, async (page) => {
  const rows = await page.evaluate(`[...document.querySelectorAll(".compared .rows > svg:not(.scale)")].map((row) =>
    [row, ...row.querySelectorAll(".sign")].map((it) => it.getBoundingClientRect().toJSON()))`);
  // A letter's box has some room above and below its ink.
  const overlap = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 11;
  assert.ok(rows.length > 3 && rows[0].length > 3);
  for (const [row, ...letters] of rows) {
    assert.ok(letters.every((letter, at) => letter.top > row.top - 2 && !letters.slice(at + 1).some((other) => overlap(letter, other))));
  }
});
