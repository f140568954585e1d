// Setting up the camera: which one, where the dice are thrown, and what to improve.
import { api } from "../common/api.js";
import { button, card, confirmed, dialog, fill, h, select } from "../common/dom.js";
import { cameraView } from "../common/eye.js";
import { phoneInvitation } from "../common/invitation.js";
import { t, tn } from "../common/language.js";

const [QUARTER_TURN, FULL_TURN] = [90, 360];
const SHORTEST_DRAG = 0.02; // of the picture's width
const OF_THE_ADDRESS = ["unreachable", "wrong_password", "no_stream"];
const LETTERS_IN_A_FIELD = 16;

/** A path or an address is told from others by its end. */
const tail = (text) => (text.length > LETTERS_IN_A_FIELD ? `…${text.slice(-LETTERS_IN_A_FIELD)}` : text);

/** A drag marks a zone only while the frame is `marking`. At other times a swipe scrolls the page. */
function viewfinder(mark) {
  const zone = h("div.zone", { hidden: true });
  const frame = h("div.viewfinder", cameraView(150), zone);
  let from;
  function at(event) {
    const box = frame.getBoundingClientRect();
    return [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height].map((share) => Math.min(1, Math.max(0, share)));
  }
  const between = ([x, y], [u, v]) => [Math.min(x, u), Math.min(y, v), Math.max(x, u), Math.max(y, v)];
  function show(edges) {
    zone.hidden = !edges;
    if (edges) zone.style.inset = [edges[1], 1 - edges[2], 1 - edges[3], edges[0]].map((share) => `${share * 100}%`).join(" ");
  }
  frame.onpointerdown = (event) => frame.matches(".marking") && ((from = at(event)), frame.setPointerCapture(event.pointerId));
  frame.onpointermove = (event) => from && show(between(from, at(event)));
  frame.onpointercancel = () => (from = null);
  frame.onpointerup = (event) => {
    const edges = from && between(from, at(event));
    from = null;
    if (edges && edges[2] - edges[0] > SHORTEST_DRAG) mark(edges);
  };
  return Object.assign(frame, { show: (edges) => from || show(edges) });
}

function outcome({ dice, sure }) {
  if (!dice) return t("Last decision: no throw.");
  return sure ? t("Last decision: a throw of %(dice)s.", { dice }) : t("Last decision: unsure of %(dice)s.", { dice });
}

export function cameraSetUpView(main) {
  const [status, buttons, choices, learnt] = [h("div.stack", { id: "advice" }), h("div.row"), h("div.stack"), h("div.stack")];
  const save = async (changes) => draw(await api("PUT", "/camera", changes));
  const [finder, hint, framing, wrongAddress] = [viewfinder(mark), h("p.soft"), h("div.row"), h("p.problem", { hidden: true })];
  // `earlier` is the camera as it was before this page last changed its zone.
  let [cameras, drawn, latest, earlier] = [[], "", null, null];

  async function mark(zone) {
    const before = latest;
    const camera = await api("PUT", "/camera", { zone });
    earlier = before;
    finder.classList.remove("marking");
    draw(camera);
  }

  function toggleMarking() {
    if (finder.classList.toggle("marking")) finder.scrollIntoView({ block: "nearest" });
    draw(latest);
  }

  function draw(camera) {
    latest = camera;
    const isMarking = finder.matches(".marking");
    const mayGoBack = earlier?.source === camera.source && earlier?.rotate === camera.rotate;
    finder.show(camera.zone);
    Object.assign(wrongAddress, { hidden: !OF_THE_ADDRESS.includes(camera.condition), textContent: t(camera.text) });
    fill(status, h("p", t(camera.text)),
      camera.activity && h("p", h("b.activity", { id: "activity" }, t(camera.activity))),
      camera.decision && h("p.soft.decision", { id: "decision" }, `${outcome(camera.decision)} ${t(camera.decision.reason)}`),
      camera.advice.map((text) => h("p", h("b", t(text)))));
    // The fields are left alone while nothing in them has changed, since someone may be typing.
    const settings = JSON.stringify([camera.source, camera.stream, camera.zone, camera.rotate, camera.paused, camera.stand_after, camera.infers, camera.lessons, cameras, isMarking, mayGoBack]);
    if (settings === drawn) return;
    drawn = settings;
    fill(hint, isMarking ? t("Drag over the picture to mark where the dice are thrown and kept.") : t("With a zone, dice outside it are not counted."));
    hint.className = isMarking ? "warning" : "soft";
    fill(framing,
      button(`↻ ${t("Turn the picture")}`, () => save({ rotate: (camera.rotate + QUARTER_TURN) % FULL_TURN }), { id: "rotate" }),
      button(t("Mark a zone"), toggleMarking, { id: "mark", "aria-pressed": isMarking }),
      button(t("Use the whole picture"), () => mark(null), { id: "whole", disabled: !camera.zone }),
      mayGoBack && button(`↶ ${t("Zone as before")}`, () => mark(earlier.zone), { id: "zone-back" }));
    fill(buttons,
      button(camera.paused ? t("Resume the camera") : t("Pause the camera"), () => save({ paused: !camera.paused }), { id: "pause" }),
      button(t("QR code for a phone"), async () => dialog(t("Phone"), await phoneInvitation()), { id: "phone-code" }),
      h("a.button", { href: "#start", id: "guide" }, t("Guided start")));
    const current = camera.source === camera.stream ? "stream" : camera.source;
    const sources = [["auto", t("Find one")], ["phone", t("Phone")], ...cameras, ...(camera.stream ? [["stream", tail(camera.stream)]] : []), ["none", t("No camera")]];
    if (!sources.some(([source]) => source === current)) sources.push([current, tail(current)]);
    const address = h("input", { placeholder: "rtsp://…", required: true, autocomplete: "off", autocapitalize: "off", inputmode: "url", name: "address" });
    if (camera.stream) api("GET", "/camera/address").then((last) => (address.value ||= last.address));
    const pauses = [0, 3, 5, 8, 12].map((count) => [count, count ? t("after %(count)s seconds", { count }) : t("never")]);
    fill(choices,
      h("div.grid.wide",
        select(t("Camera"), sources, current, (source) => save({ source }), "source"),
        select(t("Passing the dice means “I stand”"), [[true, t("yes")], [false, t("no: we tap Stand")]], camera.infers, (infers) => save({ infers }), "infers"),
        select(t("Untouched dice mean “I stand”"), pauses, camera.stand_after, (seconds) => save({ stand_after: seconds }), "stand_after")),
      h("form.stack", { onsubmit: (event) => (event.preventDefault(), save({ source: address.value.trim().replace(/^(?!\w+:\/\/)/, "http://") })) },
        h("label", t("Or a network camera’s RTSP or MJPEG address"), address), wrongAddress, h("button", t("Use this address"))));
    const forget = () => confirmed(t("Forget the dice learnt at this table?"), t("Forget them"), async () => draw(await api("DELETE", "/lessons")));
    fill(learnt,
      h("p", tn("%(count)s corrected or confirmed die is kept to learn from.", "%(count)s corrected or confirmed dice are kept to learn from.", camera.lessons)),
      camera.lessons > 0 && h("div.row", h("a.button", { href: "/api/lessons.zip", download: true }, t("Export as a data set")), button(t("Forget them"), forget, { id: "forget" })));
  }

  async function refresh() {
    if (!status.isConnected) return;
    if (!document.hidden) await api("GET", "/camera").then(draw, () => {});
    setTimeout(refresh, 300);
  }

  main.className = "page narrow";
  fill(main, h("h1", t("Camera")),
    card(null, finder, hint, framing, status, buttons),
    card(null, choices),
    card(t("This table's dice"), learnt));
  api("GET", "/cameras").then((found) => (cameras = found.cameras));
  refresh();
}
