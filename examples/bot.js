// A bot that wins when it can, else blocks: tttbench match "cmd:node bot.js" ai2
const readline = require("node:readline");

const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

/** Whether `mark` on a square such as "b2" would make k in a row. */
function completesLine({ board, k }, square, mark) {
  const x = square.charCodeAt(0) - "a".charCodeAt(0);
  const y = Number(square.slice(1)) - 1;
  const run = (dx, dy) => {
    let steps = 1;
    while (board[y + steps * dy]?.[x + steps * dx] === mark) steps += 1;
    return steps - 1;
  };
  return DIRECTIONS.some(([dx, dy]) => 1 + run(dx, dy) + run(-dx, -dy) >= k);
}

function candidates(request) {
  for (const mark of [request.you, request.you === "o" ? "x" : "o"]) {
    const square = request.legal.find((move) => completesLine(request, move, mark));
    if (square) return [square];
  }
  return request.legal;
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(candidates(JSON.parse(line)).join(" "));
});
