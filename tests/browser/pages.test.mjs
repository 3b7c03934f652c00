import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { folder, launch, require, visit, write } from "./support.mjs";

const browser = await launch();
after(() => browser.close());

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
};
const PAGES = { ...LABELLED, tree: write(["tree", "--stats"]) };

for (const [name, address] of Object.entries(LABELLED)) {
  test(`${name}: a label appears as text`, () =>
    visit(browser, address, async (page) => {
      assert.ok((await page.innerText("body")).includes(LABEL));
    }));
}

for (const [name, address] of Object.entries(PAGES)) {
  test(`${name}: it fits a phone, and passes axe's checks in light and dark`, () =>
    visit(browser, address, async (page) => {
      await page.setViewportSize({ width: 320, height: 640 });
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
      await page.evaluate(require("axe-core").source);
      for (const colorScheme of ["light", "dark"]) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate("axe.run()");
        assert.deepEqual(violations.map(({ id, nodes }) => `${colorScheme}, ${id}: ${nodes[0].html}`), []);
      }
    }));
}
