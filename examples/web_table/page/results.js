// A finished round: the boards, the totals and the review.

import { byId, draw, listed, make, mark, picture, say } from "./dom.js";
import { boardFigure } from "./play.js";

let asked;

export async function showResults(link, number, onPick) {
  const { finished, finishedBoards, me } = link.state;
  const question = String([
    number,
    finished,
    me,
    finishedBoards, // a removed seat takes its boards with it
    matchMedia("(prefers-color-scheme: dark)").matches,
  ]);
  if (asked === question) return;
  asked = question;
  say("verdict", "Counting…");
  say("own-result", "");
  say("review-words", "Looking at your moves…");
  for (const id of ["final-boards", "mistakes"]) draw(id, null, () => []);

  const results = await link.get(`/rounds/${number}`);
  if (asked !== question) return;
  const { winners, players, totals, botBoards } = results;
  const wins = winners.length > 1 ? "share the win" : players.length > 1 ? "wins" : "ends";
  const which = me ? "" : `Round ${number}: `; // without a seat, the title does not say
  say("verdict", `${which}${listed(winners)} ${wins} with ${players[0].points}`);
  const own = players.find(({ name }) => name === me && !winners.includes(me));
  say("own-result", own ? `You scored ${own.points}.` : "");
  draw("final-boards", question, () => players.map(finalBoard));
  showTotals(totals, botBoards);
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

function showTotals(totals, botBoards) {
  const roundsOf = (name) => botBoards.filter((b) => b.name === name).map((b) => b.round);
  const marked = totals.map(([name]) => name).filter((name) => roundsOf(name).length);
  const starred = (name) => (marked.includes(name) ? `${name} *` : name);
  const rows = totals.map(([name, ...figures]) => [starred(name), ...figures]);
  draw("totals", rows, () =>
    rows.map((row) => make("tr", {}, ...row.map((text) => make("td", {}, text)))),
  );
  const boards = marked.map((name) => `${name} in round ${listed(roundsOf(name))}`);
  const footnote = `* A bot placed most of the tiles for ${boards.join("; ")}.`;
  say("bot-boards", marked.length ? footnote : "");
}

function finalBoard({ rank, name, points, board, bonuses, placedByBot }) {
  const figure = boardFigure(make("b", {}, `${rank}. ${name}: ${points}`), board);
  const remarks = placedByBot ? [...bonuses, `A bot placed ${placedByBot} of the tiles`] : bonuses;
  figure.append(...remarks.map((words) => make("p", {}, words)));
  return figure;
}

function mistake({ words, board, tilePicture, cell, best }) {
  const shown = picture(board);
  mark(shown, cell, "mistake", tilePicture);
  mark(shown, best, "best");
  return make("figure", {}, make("figcaption", {}, words), shown);
}
