// A finished round: the boards, the totals and the review.

import { byId, draw, listed, make, mark, picture, say } from "./dom.js";
import { boardFigure } from "./play.js";

let asked;

export async function showResults(link, number, onPick) {
  const { finished, me } = link.state;
  const question = String([
    number,
    finished,
    me,
    matchMedia("(prefers-color-scheme: dark)").matches,
  ]);
  if (asked === question) return;
  asked = question;
  say("verdict", "Counting…");
  say("review-words", "Looking at your moves…");
  for (const id of ["final-boards", "mistakes"]) draw(id, null, () => []);

  const results = await link.get(`/rounds/${number}`);
  if (asked !== question) return;
  const { winners, players, totals } = results;
  const wins = winners.length > 1 ? "share the win" : players.length > 1 ? "wins" : "ends";
  say("verdict", `${listed(winners)} ${wins} with ${players[0].points}`);
  draw("final-boards", question, () => players.map(finalBoard));
  draw("totals", totals, () =>
    totals.map((row) => make("tr", {}, ...row.map((text) => make("td", {}, text)))),
  );
  draw("round-links", finished, () =>
    Array.from({ length: finished }, (_, n) =>
      make("button", { onclick: () => onPick(n + 1) }, `Round ${n + 1}`),
    ),
  );
  byId("download").href = `tables/${link.id}/scorebook.csv`;

  const review = await link.get(`/rounds/${number}/review`);
  if (asked !== question) return;
  say("review-words", review ? review.words : "You did not play in this round.");
  draw("mistakes", question, () => (review ? review.mistakes.map(mistake) : []));
}

function finalBoard({ rank, name, points, board, bonuses }) {
  const figure = boardFigure(make("b", {}, `${rank}. ${name}: ${points}`), board);
  figure.append(...bonuses.map((words) => make("p", {}, `With the ${words}`)));
  return figure;
}

function mistake({ words, board, tilePicture, cell, best }) {
  const shown = picture(board);
  mark(shown, cell, "mistake", tilePicture);
  mark(shown, best, "best");
  return make("figure", {}, make("figcaption", {}, words), shown);
}
