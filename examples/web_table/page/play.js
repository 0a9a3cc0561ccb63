// A turn. A tap only shows the tile on a cell, and the button below confirms it.

import { recall, remember } from "./connection.js";
import { byId, draw, listed, make, mark, picture } from "./dom.js";

const TOUCHING = "This tile must touch one of yours. Choose a cell with a green rim.";

export function turnOf(link, redraw) {
  const key = `${link.id} preview`;
  // Each lasts for the moment that it names.
  let preview = JSON.parse(recall(key) || "{}");
  let remark = {};
  // The tile and the cell that the player has tried but not confirmed, in case the turn ends first.
  let intended = null;

  const isNow = (thing) => thing.moment === link.state.moment;
  const mySeat = () => link.state.seats.find((seat) => seat.name === link.state.me);
  const unsent = () =>
    link.outbox.filter((action) => action.do === "choose" && isNow(action)).pop();
  const confirmed = () => (unsent() ? unsent().cell : link.state.round.choice);
  const previewed = () => (isNow(preview) && preview.cell !== confirmed() ? preview.cell : null);

  function tap(cell) {
    const { moment, round } = link.state;
    remark = {};
    if (round.tiles[cell])
      remark = { moment, text: `${cell} has a tile already. Choose an empty cell.` };
    else if (!round.outcomes[cell]) remark = { moment, text: TOUCHING };
    else {
      preview = { moment, cell };
      intended = { moment, cell, tile: round.tile };
      remember(key, JSON.stringify(preview));
    }
    if (mySeat().excusedBy) link.act({ do: "return" });
    redraw();
  }

  const cellOf = (event) => event.target.closest("[data-cell]");
  byId("board").onclick = (event) => cellOf(event) && tap(cellOf(event).dataset.cell);
  byId("board").onkeydown = (event) => {
    if (!(cellOf(event) && ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    tap(cellOf(event).dataset.cell);
    byId("next").focus();
  };
  byId("board").addEventListener("focusin", () => setTimeout(drawBoard));
  byId("go-on").onclick = () => {
    const {
      moment,
      round: { awaited: names },
    } = link.state;
    const question = `A bot will place tiles for ${listed(names)} until they are back. Go on?`;
    if (confirm(question)) link.act({ do: "go on", names, moment });
  };

  function drawBoard() {
    const { round, missed } = link.state;
    if (!(round && round.board)) return;
    draw("board", [round.board, Object.keys(round.outcomes)], () => [clickableBoard(round)]);
    const board = byId("board").firstChild;
    board.querySelectorAll(".loose-tile").forEach((node) => node.remove());
    if (missed && missed.tiles)
      for (const cell of round.placedByBot.slice(-missed.tiles)) mark(board, cell, "by-bot");
    if (confirmed()) mark(board, confirmed(), "confirmed", previewed() ? null : round.tilePicture);
    if (previewed()) mark(board, previewed(), "preview", round.tilePicture);
    const focused = board.contains(document.activeElement) && document.activeElement.dataset.cell;
    if (focused && focused !== previewed() && focused !== confirmed())
      mark(board, focused, "focus");
  }

  function noteATurnThatEndedEarly() {
    const { moment, round } = link.state;
    if (!intended || isNow(intended)) return;
    const { cell, tile } = intended;
    const actual = Object.keys(round.tiles).find((name) => round.tiles[name] === tile);
    if (moment.split(".")[0] === intended.moment.split(".")[0] && actual !== cell) {
      const how = round.placedByBot.includes(actual) ? "The bot put it on" : "It stays on";
      remark = { moment, text: `The turn ended before ${cell} was confirmed. ${how} ${actual}.` };
    }
    intended = null;
  }

  // The notice and the main button.
  function step() {
    const { round, me, seats } = link.state;
    const away = seats.filter(
      (seat) => seat.excusedBy && round.players.some((p) => p.name === seat.name),
    );
    const bots = away.length ? ` A bot places for ${listed(away.map((seat) => seat.name))}.` : "";
    const problem = isNow(remark) ? remark.text : null;
    const news = round.turn ? bots : ` ${variantInWords(round.variant)}`;
    const cell = previewed();
    if (cell) {
      const stays = confirmed() ? ` Unless you confirm, it stays on ${confirmed()}.` : news;
      const press = () => {
        [remark, intended] = [{}, null];
        link.act({ do: "choose", cell });
      };
      return {
        problem,
        notice: `${cell}: ${round.outcomes[cell]}${stays}`,
        label: `Confirm ${cell}`,
        press,
      };
    }
    const isFree = Object.keys(round.outcomes).length === round.turns - round.turn;
    const prompt = isFree ? "Tap a cell to try the tile there." : TOUCHING;
    if (!confirmed()) return { problem, notice: `${prompt}${news}`, label: "Confirm" };
    const others = round.awaited.filter((name) => name !== me);
    const waiting = others.length
      ? `Waiting for ${listed(others)}. You can still tap another cell.`
      : "";
    return {
      problem,
      notice: `${waiting}${bots}`,
      label: unsent() ? "Sending…" : `${confirmed()} confirmed`,
    };
  }

  return function show() {
    noteATurnThatEndedEarly();
    drawBoard();
    return step();
  };
}

export function variantInWords({ placement, rays, best_ray: bestRay }) {
  const inputs = [
    placement !== "free" && `[value=${placement}]`,
    rays && "[name=rays]",
    bestRay && "[name=best_ray]",
  ];
  const names = inputs
    .filter(Boolean)
    .map((input) => byId("variant").querySelector(`${input} + b`).textContent);
  return names.length ? `This round: ${names.join(", ")}.` : "";
}

function clickableBoard(round) {
  const board = picture(round.board);
  board.setAttribute("role", "group");
  for (const cell of board.querySelectorAll("[data-cell]")) {
    const name = cell.dataset.cell;
    if (round.outcomes[name]) {
      cell.setAttribute("role", "button");
      cell.setAttribute("tabindex", 0);
      cell.setAttribute("aria-label", name);
    } else if (!round.tiles[name]) board.setAttribute("class", "restricted");
  }
  return board;
}

// What players and spectators both see.
export function showRound({ round, seats, me }) {
  draw("tile", round.tilePicture, () => [picture(round.tilePicture)]);
  const chips = round.players.map(({ name, points }) => {
    const isAway = seats.some((seat) => seat.name === name && seat.excusedBy);
    return [name, points, isAway ? "(bot)" : round.awaited.includes(name) ? "…" : "✓"];
  });
  byId("players").className = chips.length > 5 ? "many" : "";
  draw("players", [chips, me], () =>
    chips.map(([name, points, sign]) => {
      const parts = [make("span", {}, name), make("b", {}, ` ${points}`), ` ${sign}`];
      const className = `${sign === "…" ? "" : "ready"} ${name === me ? "own" : ""}`;
      return make("li", { className }, ...parts);
    }),
  );
  const boards = round.boards || [];
  draw("others", boards, () =>
    boards.map((board, seat) => boardFigure(round.players[seat].name, board)),
  );
}

export function boardFigure(caption, board) {
  const figure = make("figure", {}, make("figcaption", {}, caption), picture(board));
  figure.onclick = () => figure.classList.toggle("large");
  return figure;
}
