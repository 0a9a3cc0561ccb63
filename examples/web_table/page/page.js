// Chooses the scene, and shows it. The files here keep to what phones of 2018 can run.

import { connect, remember, standardRules } from "./connection.js";
import { byId, draw, listed, make, say } from "./dom.js";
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
let areVariantsOpen = false;
let hadSeat = false;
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
  if (!me) return "door";
  if (round && job.startsWith("door")) reading = 0; // whoever has just got a seat wants the game
  if (round) areVariantsOpen = false;
  hadSeat = true;
  if (isMenuOpen) return "menu";
  if (areVariantsOpen) return "variants";
  if (finished && (reading || !round)) return "results";
  return !round ? "lobby" : round.board ? "play" : "watch";
}

// For each scene: the title, the notice, and the main button's label and action.
const steps = {
  door: ({ seats }) => ({
    problem: hadSeat && "You no longer have a seat here. Type a name to join again.",
    notice: seats.length ? `At this table: ${listed(seats.map((s) => s.name))}.` : "",
  }),
  lobby: (state) =>
    startStep(state, `Here so far: ${listed(present(state))}. For a computer player, tap Variants.`),
  variants: (state) => startStep(state, `Playing next: ${listed(present(state))}.`),
  play(state) {
    const [title, step] = [roundTitle(state.round), showTurn()];
    if (!isAway(state)) return Object.assign({ title }, step);
    const by = excuser(state);
    const why = by === state.me ? "You left" : `${by} went on without you`;
    const until = state.missed ? "" : ", so a bot places your tiles until you are back";
    return comeBackStep(title, `${why}${until}.`);
  },
  watch(state) {
    const title = roundTitle(state.round);
    if (isAway(state))
      return comeBackStep(title, "You were away, so this round began without you.");
    if (state.round.mayRestart) {
      const notice = "Nobody is moving. You can wait, or start the round again and play in it.";
      return { title, notice, label: "Start again", press: restart };
    }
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

const excuser = ({ seats, me }) => seats.find((seat) => seat.name === me).excusedBy;
const isAway = (state) => Boolean(excuser(state));

// What the player missed comes before the scene's own step, until they press the button.
function withMissed(step, scene, state) {
  const { missed, round } = state;
  const isNoted = (action) => JSON.stringify(action.missed) === JSON.stringify(missed);
  if (!missed || link.outbox.some(isNoted)) return step;
  const rings = scene === "play" && round.placedByBot.length ? ", ringed in orange" : "";
  const tiles = missed.tiles ? `A bot placed ${missed.tiles} of your tiles${rings}.` : "";
  const noted = () => link.act({ do: "noted", missed });
  if (step.label !== "I am back")
    return { title: step.title, problem: `${missed.words} ${tiles}`, label: "OK", press: noted };
  const notice = missed.words ? `${missed.words} ${tiles}` : `${step.notice} ${tiles}`;
  return Object.assign({}, step, { notice, press: () => [noted(), step.press()] });
}

function restart() {
  const question =
    "Start this round again, with new tiles for all who are here? Everyone's board in it is lost.";
  const { moment } = link.state;
  if (!confirm(question)) return;
  [reading, isMenuOpen] = [0, false];
  link.act({ do: "restart", moment });
}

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
  const loading = { notice: link ? "Loading…" : "" };
  const step = state ? withMissed(steps[scene](state), scene, state) : loading;
  showParts(scene, state);
  showFooter(scene, step, state);
  say("title", step.title || "Take It Easy!");
  if (link && link.isMissing) {
    alert("There is no table with that link. Check it, or open a new table.");
    location.replace(".");
  }
  if (!state) return;
  showDoor(state);
  showRules(state.rules);
  showVariant(state);
  showClaim(state);
  showRemovals(state);
  if (state.round) showRound(state);
  if (state.finished && ["door", "results", "menu"].includes(scene))
    showResults(link, reading || state.finished, read);
}

function showParts(scene, state) {
  if (document.body.dataset.scene !== scene) byId("door").parentNode.scrollTop = 0;
  document.body.dataset.scene = scene;
  const lacks = {
    elsewhere: !state,
    turn: !(state && state.round),
    others: !(state && state.round),
    results: !(state && state.finished),
    season: !(state && state.finished),
    mending: !(state && state.round && state.round.mayRestart),
    strays: !(state && state.removable.length),
  };
  for (const part of document.querySelectorAll("[data-scenes]")) {
    part.hidden = !part.dataset.scenes.split(" ").includes(scene) || Boolean(lacks[part.id]);
  }
  byId("menu").hidden = ["door", "lobby", "variants"].includes(scene);
  say("menu", scene === "menu" ? "Close" : "Table");
}

function showFooter(scene, { notice, problem, label, press }, state) {
  const refused = state && refusal.revision === state.revision && refusal.text;
  const trouble = (link && link.isOffline && OFFLINE) || refused || problem;
  say("notice", trouble || notice);
  byId("notice").className = trouble ? "problem" : "";

  // Confirming needs no rest, since it waits for a tap on the board, unless a message hid it.
  const nextJob = `${scene} ${(label || "").split(" ")[0].toLowerCase()}`;
  const isConfirming =
    scene === "play" && !["I am back", "OK"].includes(label) && job !== "play ok";
  if (job && nextJob !== job && !isConfirming) {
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
  byId("to-variants").hidden = !(["lobby", "results", "variants"].includes(scene) && !state.round);
  say("to-variants", scene === "variants" ? "Back" : "Variants");
}

function showRemovals({ removable }) {
  function remove(name) {
    const question = `Remove ${name}, with any boards and points? It cannot be undone.`;
    if (confirm(question)) link.act({ do: "remove", name });
  }
  draw("removals", removable, () =>
    removable.map((name) => make("button", { onclick: () => remove(name) }, `Remove ${name}`)),
  );
}

function showRules(text) {
  draw("rule-words", text, () => text.split("\n\n").map((words) => make("p", {}, words)));
}

function showVariant({ variant, variantWords, round }) {
  const unsent = link.outbox
    .filter((action) => action.do === "variant")
    .map((action) => action.variant);
  const chosen = Object.assign({}, variant, ...unsent);
  for (const input of byId("variant").elements) {
    input.checked =
      input.type === "radio" ? chosen[input.name] === input.value : chosen[input.name];
    const words = variantWords[input.type === "radio" ? input.value : input.name];
    const span = input.parentNode.querySelector("span");
    if (words && !span.textContent) span.textContent = words;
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
byId("restart").onclick = restart;
byId("to-variants").onclick = (event) => {
  if (event.detail < 2) areVariantsOpen = !areVariantsOpen;
  show();
};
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
else standardRules().then((text) => link || showRules(text));
setUpDoor(() => link, enterTable);
show();
