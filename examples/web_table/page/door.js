// Opening a table, joining one, and passing on its link.

import { openTable, recall } from "./connection.js";
import { byId, picture, say } from "./dom.js";

const plain = (name) => name.normalize("NFKC").toLowerCase().replace(/\s/g, "");

export function setUpDoor(currentLink, enterTable) {
  const [field, button] = [byId("name"), byId("join")];
  const lastTable = recall("last table");
  if (lastTable && !currentLink()) {
    Object.assign(byId("last-table"), {
      hidden: false,
      href: `?table=${encodeURIComponent(lastTable)}`,
    });
  }
  field.oninput = () => refuseAtDoor("");
  byId("ask").onclick = () => currentLink().act({ do: "claim", name: field.value });
  byId("door").onsubmit = async (event) => {
    event.preventDefault();
    if (!field.value.trim()) return refuseAtDoor("Type your name first.");
    refuseAtDoor("");
    button.disabled = true;
    try {
      const link = currentLink() || enterTable(await openTable());
      link.act({ do: "join", name: field.value });
    } catch (failure) {
      refuseAtDoor("The table's computer does not answer. Try again.");
    }
    button.disabled = false;
  };
}

export function refuseAtDoor(words, state) {
  say("door-problem", words);
  byId("ask").hidden = !(
    state && state.seats.some((seat) => plain(seat.name) === plain(byId("name").value))
  );
}

let wasAsking = false;
export function showDoor({ me, myClaim, claimHasJudges }) {
  say("join", "Join");
  byId("ask").disabled = Boolean(myClaim);
  if (myClaim) {
    const others = claimHasJudges
      ? "If that is off, someone who has played here can in a moment."
      : "Nobody else has played here, so only that one can let you in.";
    say("door-problem", "");
    say(
      "asked",
      `Your code is ${myClaim.code}. Tap Allow for it on ${myClaim.name}'s old browser. ${others}`,
    );
  } else if (wasAsking) say("asked", me ? "" : "The table did not let you in. You can ask again.");
  if (me) refuseAtDoor("");
  wasAsking = Boolean(myClaim);
}

export async function showInvitation(link) {
  const invitation = await link.get("/invitation");
  if (!invitation) return;
  const field = Object.assign(byId("link"), { value: invitation.link });
  if (!invitation.isLocal) byId("code").append(picture(invitation.code));
  say(
    "how-to-invite",
    invitation.isLocal
      ? "Only this computer can open the table. For phones, stop the server and start it with --host 0.0.0.0. Nothing is lost."
      : "Point a phone's camera at this, or send the link. The phones must be on the same Wi-Fi.",
  );
  // A page on plain HTTP has no navigator.clipboard.
  byId("copy").onclick = () => {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    if (!document.execCommand("copy")) return;
    say("copy", "Copied");
    setTimeout(() => say("copy", "Copy"), 2000);
  };
}
