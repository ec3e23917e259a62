// Every page works without this. It adds moves by clicking, live games and the replay's slider.
"use strict";

const MOST_OFFERS = 14;
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Replaces the parts marked data-live, and keeps what the reader has typed, opened or focused.
async function refreshFrom(url) {
  const response = await fetch(url, { headers: { Accept: "text/html" } });
  if (!response.ok) return null;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const { id: focused, selectionStart, selectionEnd } = document.activeElement;
  const typed = all("[data-live] :is(input, select)[id]").map((each) => [each.id, each.value]);
  const opened = all("[data-live] details[id][open]").map((each) => each.id);
  for (const part of all("[data-live]")) {
    const next = fresh.getElementById(part.id);
    if (!next) continue;
    part.className = next.className;
    if (part.innerHTML !== next.innerHTML) part.replaceChildren(...next.childNodes);
  }
  for (const [id, value] of typed) if (byId(id)) byId(id).value = value;
  for (const id of opened) if (byId(id)) byId(id).open = true;
  if (focused && byId(focused) && document.activeElement !== byId(focused)) {
    byId(focused).focus({ preventScroll: true });
    if (selectionStart != null) byId(focused).setSelectionRange(selectionStart, selectionEnd);
  }
  document.title = fresh.title;
  return fresh;
}

// Runs a task again if it was asked for while it ran, and never twice at once.
function oneAtATime(task) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
}

// A place on the board names words of moves. Picking places narrows the moves on offer.
function enablePicking() {
  const tray = byId("tray");
  byId("board").onclick = null;
  if (!tray) return;
  const moves = all("#legal [data-move]").map((option) => option.value);
  const fits = (move, words) => words.split(" ").some((word) => move.split(" ").includes(word));
  const matching = (picks) => moves.filter((move) => picks.every((words) => fits(move, words)));
  const places = all("#board [data-pick]").filter((place) => matching([place.dataset.pick]).length);
  const offer = (move) =>
    Object.assign(document.createElement("button"), { name: "move", value: move, textContent: move });
  const usual = all("#offers > *");
  const picks = [...new Set(places.map((place) => place.dataset.pick))];
  const placeless = moves.filter((move) => !picks.some((words) => fits(move, words)));
  const others = placeless.filter((move) => !usual.some((button) => button.value === move));
  if (others.length <= MOST_OFFERS) usual.push(...others.map(offer));
  let picked = [];

  function show() {
    for (const place of places) place.classList.toggle("picked", picked.includes(place.dataset.pick));
    tray.classList.toggle("picking", picked.length > 0);
    const found = matching(picked).sort((a, b) => a.split(" ").length - b.split(" ").length);
    const cancel = Object.assign(document.createElement("button"), {
      type: "button", className: "quiet", textContent: "Cancel", onclick: () => { picked = []; show(); },
    });
    byId("offers").replaceChildren(...(picked.length ? [...found.slice(0, MOST_OFFERS).map(offer), cancel] : usual));
    const isShort = found.length <= MOST_OFFERS;
    byId("tray-title").textContent = !picked.length
      ? (places.length ? "Pick on the board, or choose:" : "Choose:")
      : isShort ? "Send your move:" : `Some of ${found.length} moves. Pick more, or type it.`;
  }

  for (const place of places) place.classList.add("pickable");
  byId("board").onclick = (event) => {
    const words = event.target.closest(".pickable")?.dataset.pick;
    if (!words) return;
    if (picked.includes(words)) picked = picked.filter((each) => each !== words);
    else picked = matching([...picked, words]).length ? [...picked, words] : [words];
    show();
  };
  show();
}

function followGame(main) {
  let { pulse } = main.dataset;
  let source;
  const refresh = oneAtATime(async () => {
    const fresh = await refreshFrom(main.dataset.url);
    if (!fresh) return;
    pulse = fresh.getElementById("main").dataset.pulse;
    enablePicking();
  });
  // A browser has only a few connections to a site, so a hidden tab gives its own up.
  function listen() {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(main.dataset.pulseUrl);
    source.onmessage = (event) => event.data !== pulse && refresh();
  }
  document.addEventListener("visibilitychange", listen);
  listen();
  enablePicking();
  if (byId("entropy")) byId("entropy").value ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
}

function enableScrubbing(form) {
  const slider = byId("slider");
  const show = oneAtATime(async () => {
    const url = `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
    if (await refreshFrom(url)) history.replaceState(null, "", url);
  });
  const goTo = (step) => { slider.value = step; show(); };
  form.addEventListener("input", show);
  form.addEventListener("click", (event) => {
    const step = event.target.dataset.step;
    if (step === undefined || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(step);
  });
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.altKey || event.metaKey || event.target.matches("input, select")) return;
    event.preventDefault();
    goTo(Number(slider.value) + by);
  });
}

document.documentElement.classList.add("scripted");
if (byId("main").dataset.pulse) followGame(byId("main"));
if (byId("scrub")) enableScrubbing(byId("scrub"));
