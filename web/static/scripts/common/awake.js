// Keeping the screen on. The Wake Lock API needs HTTPS or localhost; over plain HTTP a playing video may do it.
import { h } from "./dom.js";

const PAINT_MS = 1000;
let lock, video, audio;
let isFilming = false;

/** WebKit stays awake only for a video that has a sound track, is not muted and does not loop. This one is silent. */
function blankVideo() {
  const canvas = h("canvas", { width: 2, height: 2 });
  const paint = () => canvas.getContext("2d").fillRect(0, 0, 2, 2);
  paint();
  setInterval(paint, PAINT_MS);
  audio = new AudioContext();
  const tracks = [...canvas.captureStream().getTracks(), ...audio.createMediaStreamDestination().stream.getTracks()];
  return Object.assign(h("video.awake", { playsinline: true, "aria-hidden": true }), { srcObject: new MediaStream(tracks) });
}

/** Whatever has sound may start only inside a tap, or on a page whose camera is open. */
async function play(isTapped) {
  if (isTapped || isFilming) video ??= document.body.appendChild(blankVideo());
  await Promise.all([audio?.resume(), video?.play()]);
}

async function hold(isTapped) {
  if (document.hidden) return;
  if (!navigator.wakeLock) return play(isTapped);
  // Safari gives no lock to a page that was never tapped.
  if (!lock || lock.released) lock = await navigator.wakeLock.request("screen").catch(() => play(false));
}

const attempt = (event) => hold(event?.type === "click").catch(() => {});

export function stayAwake() {
  document.addEventListener("click", attempt);
  document.addEventListener("visibilitychange", attempt);
  attempt();
}

/** Keep the screen on without waiting for a tap. Call it each time that the camera has opened. */
export function stayAwakeWhileFilming() {
  isFilming = true;
  attempt();
}
