// Chooses the scene, and shows it. The files here keep to what phones of 2018 can run.

import { connect, recall, remember } from "./connection.js";
import { byId, listed, say } from "./dom.js";
import { refuseAtDoor, setUpDoor, showDoor, showInvitation } from "./door.js";
import { showRound, turnOf, variantInWords } from "./play.js";
import { showResults } from "./results.js";

const OFFLINE = "No connection to the table. Trying again; what you tap is kept.";
// The main button rests this long when it takes on a new job, in case a second tap is coming.
const REST_MS = 1200;

let link, showTurn, job;
let restsUntil = 0;
let answeredAt = -Infinity;
let isMenuOpen = false;
// The round whose results are open. They stay until the player has done with them.
let reading = 0;
let finishedSeen = null;
let refusal = {};

function enterTable(id) {
  history.replaceState(null, "", `?table=${encodeURIComponent(id)}`);
  link = connect(id, { onChange: show, onRefusal });
  showTurn = turnOf(link, show);
  showInvitation(link);
  return link;
}

function onRefusal(text, action) {
  if (["join", "claim"].includes(action.do)) refuseAtDoor(text, link.state);
  else refusal = { text, revision: link.state.revision };
}

function read(number) {
  [reading, isMenuOpen] = [number, false];
  byId("door").parentNode.scrollTop = 0;
  show();
}

function sceneOf({ me, round, finished }) {
  const hasJustEnded = finishedSeen === null ? !round : finished > finishedSeen;
  if (hasJustEnded) [reading, isMenuOpen] = [finished, false];
  finishedSeen = finished;
  if (!me && round) reading = 0; // whoever gets a seat now wants the game
  if (!me) return "door";
  if (isMenuOpen) return "menu";
  if (finished && (reading || !round)) return "results";
  return !round ? "lobby" : round.board ? "play" : "watch";
}

// For each scene: the title, the notice, and the main button's label and action.
const steps = {
  door: ({ seats }) => ({
    notice: seats.length ? `At this table: ${listed(seats.map((s) => s.name))}.` : "",
  }),
  lobby: (state) =>
    startStep(
      state,
      `Here so far: ${listed(present(state))}. Scroll down for variants and a computer player.`,
    ),
  play(state) {
    const [title, step] = [roundTitle(state.round), showTurn()];
    return isAway(state) ? comeBackStep(title, step.notice) : Object.assign({ title }, step);
  },
  watch(state) {
    const title = roundTitle(state.round);
    if (isAway(state))
      return comeBackStep(title, "You were away, so this round began without you.");
    return {
      title,
      notice: "This round began without you. You are watching, and play in the next.",
    };
  },
  results(state) {
    const { round, finished } = state;
    const title = `Round ${reading || finished}: results`;
    if (isAway(state)) {
      if (!round)
        return comeBackStep(title, "You count as away, so you would miss the next round.");
      const how = round.board ? ", and a bot is placing your tiles" : " without you";
      return comeBackStep(title, `Round ${round.number} has begun${how}.`);
    }
    if (!round) {
      const notice = `Scroll down for more. Playing next: ${listed(present(state))}.`;
      return Object.assign(startStep(state, notice), { title });
    }
    const notice = `Round ${round.number} has begun.${round.awaited.includes(state.me) ? " You have a tile to place." : ""}`;
    return { title, notice, label: `Go to round ${round.number}`, press: () => read(0) };
  },
  menu(state) {
    const { round, seats, me } = state;
    if (isAway(state))
      return comeBackStep(
        null,
        `You count as away${round && round.board ? ", so a bot places your tiles" : ""}.`,
      );
    const names = seats.map((seat) => seat.name + (seat.excusedBy ? " (away)" : ""));
    const call = round && round.awaited.includes(me) ? "You have a tile to place. " : "";
    return {
      notice: `${call}At this table: ${listed(names)}.`,
      label: "Back to the game",
      press: toggleMenu,
    };
  },
};

const isAway = ({ seats, me }) => seats.some((seat) => seat.name === me && seat.excusedBy);

function comeBackStep(title, notice) {
  const press = () => {
    if (link.state.round) [reading, isMenuOpen] = [0, false];
    link.act({ do: "return" });
  };
  return { title, notice, label: "I am back", press };
}

function present({ seats, variant }) {
  const people = seats.filter((seat) => !seat.excusedBy).map((seat) => seat.name);
  return variant.computer ? [...people, "the computer"] : people;
}

function startStep(state, notice) {
  const label = state.finished
    ? `Start round ${state.finished + 1}`
    : present(state).length > 1
      ? "Start"
      : "Start alone";
  const isStarting = link.outbox.some((action) => action.do === "start");
  const start = () => {
    reading = 0;
    link.act({ do: "start" });
  };
  return { notice, label, press: isStarting ? null : start };
}

function roundTitle({ number, turn, turns }) {
  return `Round ${number}, tile ${turn + 1} of ${turns}`;
}

function show() {
  const state = link && link.state;
  if (state && state.me) remember("last table", link.id);
  const scene = state ? sceneOf(state) : "door";
  const step = state ? steps[scene](state) : { notice: link ? "Loading…" : "" };
  showParts(scene, state);
  showFooter(scene, step, state);
  say("title", step.title || "Take It Easy!");
  if (link && link.isMissing) {
    alert("There is no table with that link. Check it, or open a new table.");
    location.replace(".");
  }
  if (!state) return;
  showDoor(state);
  showVariant(state);
  showClaim(state);
  if (state.round) showRound(state);
  if (state.finished && ["results", "menu"].includes(scene))
    showResults(link, reading || state.finished, read);
}

function showParts(scene, state) {
  if (document.body.dataset.scene !== scene) byId("door").parentNode.scrollTop = 0;
  document.body.dataset.scene = scene;
  const lacks = {
    elsewhere: !state,
    turn: !(state && state.round),
    others: !(state && state.round),
    season: !(state && state.finished),
  };
  for (const part of document.querySelectorAll("[data-scenes]")) {
    part.hidden = !part.dataset.scenes.split(" ").includes(scene) || Boolean(lacks[part.id]);
  }
  byId("menu").hidden = ["door", "lobby"].includes(scene);
  say("menu", scene === "menu" ? "Close" : "Table");
}

function showFooter(scene, { notice, problem, label, press }, state) {
  const refused = state && refusal.revision === state.revision && refusal.text;
  const trouble = (link && link.isOffline && OFFLINE) || refused || problem;
  say("notice", trouble || notice);
  byId("notice").className = trouble ? "problem" : "";

  // Confirming needs no rest, since it waits for a tap on the board.
  const nextJob = `${scene} ${(label || "").split(" ")[0].toLowerCase()}`;
  if (job && nextJob !== job && (scene !== "play" || label === "I am back")) {
    restsUntil = performance.now() + REST_MS;
    setTimeout(show, REST_MS + 20);
  } else if (nextJob !== job) restsUntil = 0;
  job = nextJob;
  say("next", label || "");
  Object.assign(byId("next"), {
    hidden: !label,
    disabled: !press || performance.now() < restsUntil,
    onclick: press,
  });
  byId("go-on").hidden = !(scene === "play" && state.round.mayGoOn && !link.isOffline);
}

function showVariant({ variant, round }) {
  const unsent = link.outbox
    .filter((action) => action.do === "variant")
    .map((action) => action.variant);
  const chosen = Object.assign({}, variant, ...unsent);
  for (const input of byId("variant").elements) {
    input.checked =
      input.type === "radio" ? chosen[input.name] === input.value : chosen[input.name];
  }
  say("this-round", round ? variantInWords(round.variant) : "");
  say("variant-heading", round && round.isSettled ? "Variants for the next round" : "Variants");
}

function showClaim({ claim, me }) {
  byId("claim").hidden = !claim;
  if (!claim) return;
  const whose = claim.name === me ? "your" : `${claim.name}'s`;
  const question = `Does ${whose} new browser show the code ${claim.code}? It will play in ${whose} seat.`;
  function answer(allow) {
    // A second tap must not answer the next in line.
    if (performance.now() - answeredAt < REST_MS || (allow && !confirm(question))) return;
    answeredAt = performance.now();
    link.act({ do: "answer", code: claim.code, allow });
  }
  say("claim-words", `Code ${claim.code} asks for ${whose} seat.`);
  byId("claim-no").onclick = () => answer(false);
  byId("claim-yes").onclick = () => answer(true);
}

function toggleMenu() {
  isMenuOpen = !isMenuOpen;
  show();
}

byId("menu").onclick = (event) => event.detail > 1 || toggleMenu();
byId("variant").onchange = ({ target: { name, type, value, checked } }) =>
  link.act({ do: "variant", variant: { [name]: type === "radio" ? value : checked } });
byId("leave").onclick = () => {
  const { round } = link.state;
  const bot = round && round.board ? " A bot will place your tiles until you are back." : "";
  if (!confirm(`Leave the table?${bot} The link brings you back.`)) return;
  isMenuOpen = false;
  link.act({ do: "leave" });
};

const id = new URLSearchParams(location.search).get("table");
if (id) enterTable(id);
setUpDoor(() => link, enterTable);
show();
