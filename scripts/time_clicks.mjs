// Prints, as JSON, the milliseconds that each click of some games takes in the 3x3 explorer.
/* global document */
import { launch, visit, write } from "../tests/browser/support.mjs";

/** Runs in the page. The time includes the opponent's answer and the new layout. */
function playGames(clicks) {
  return Array.from({ length: clicks }, () => {
    const button = document.querySelector('#board [aria-disabled="false"]') ?? document.getElementById("restart");
    const began = performance.now();
    button.click();
    document.body.getBoundingClientRect();
    return performance.now() - began;
  });
}

const browser = await launch();
await visit(browser, write(["explore"]), async (page) => {
  console.log(JSON.stringify(await page.evaluate(playGames, 60)));
});
await browser.close();
