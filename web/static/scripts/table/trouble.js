// What the screens say of a camera that is not simply watching.
import { button, h } from "../common/dom.js";
import { t } from "../common/language.js";
import { soundTheAlarm } from "./moments.js";

const NEEDS_NO_WORD = ["ok", "none"];
// The table chose these, or never had a camera.
const EXPECTED = ["starting", "paused", "missing", "no_phone"];
// The camera still watches, but a throw may not be counted. These pass by themselves.
const WARNINGS = ["interrupted", "behind", "testing", "outside_zone", "upside_down"];
// The failure that this device has been told of, until the camera is back.
let understood = "";
// The game as it stood when the camera failed. Until it moves on, a throw may be lacking.
let failedAt = "";

const standing = ({ id, version }) => `${id} ${version}`;

/**
 * A failure means that people may go on throwing with nothing counted. Once understood, it is only a remark.
 * @type {(state: TableState) => "failure" | "warning" | "remark" | null}
 */
export const troubleIn = (state) => {
  const { condition } = state.camera;
  if (condition !== understood) understood = "";
  if (condition === "ok" && failedAt === standing(state)) return "warning";
  if (NEEDS_NO_WORD.includes(condition)) return null;
  if (WARNINGS.includes(condition)) return "warning";
  return understood || EXPECTED.includes(condition) || state.phase === "over" ? "remark" : "failure";
};

/** @param {TableState} state */
export const troubleText = ({ camera }) =>
  camera.condition === "ok" ? t("The camera is back. Tap in any throw that it missed.") : t(camera.text);

/** @param {TableState} state @param {TableState | null | undefined} before */
export function raiseTheAlarm(state, before) {
  if (troubleIn(state) !== "failure" || state.camera.condition === before?.camera.condition) return;
  failedAt = standing(state);
  soundTheAlarm(state.camera);
}

/** @type {(state: TableState, redraw: () => void) => HTMLElement} */
export const failureBox = ({ camera }, redraw) => {
  function understand() {
    understood = camera.condition;
    redraw();
  }
  return h("div.question.failure", { role: "alert" }, h("p", t(camera.text)), button(t("OK"), understand, { id: "understood" }));
};
