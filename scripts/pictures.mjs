// Takes the pictures of the pages. Run it through pictures.sh, which installs what it needs.
import { launch, visit, write } from "../tests/browser/support.mjs";

/** Each ends below the element that `last` selects. */
const PICTURES = {
  explorer: { command: "explore", link: "#moves=b2,a1,c3&player=ai6&you=x", width: 1200, last: "#explorer" },
  match: { command: "match ai7 ai6 --sprt 0,10 --seed 1", last: ".lines" },
  tournament: { command: "tournament -n 200 --seed 1", last: ".heat" },
  audit: { command: "audit ai10", last: ".boards" },
};
const MARGIN = 14;

const browser = await launch();
for (const [name, { command, link = "", width = 896, last }] of Object.entries(PICTURES)) {
  await visit(browser, write(command.split(" ")) + link, async (page) => {
    await page.setViewportSize({ width, height: 600 });
    const box = await page.locator(last).first().boundingBox();
    const clip = { x: 0, y: 0, width, height: box.y + box.height + MARGIN };
    await page.screenshot({ path: `docs/images/${name}.png`, clip, fullPage: true });
  });
}
await browser.close();
