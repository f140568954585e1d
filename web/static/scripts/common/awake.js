// Keeping the screen on. The Wake Lock API needs HTTPS or localhost; over plain HTTP a playing video may do it.
import { h } from "./dom.js";

const PAINT_MS = 1000;
let lock, video, audio;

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

async function hold(isTapped) {
  if (document.hidden) return;
  if (navigator.wakeLock) {
    if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
    return;
  }
  // Whatever has sound must first be started inside a tap.
  if (isTapped) video ??= document.body.appendChild(blankVideo());
  await Promise.all([audio?.resume(), video?.play()]);
}

export function stayAwake() {
  const attempt = (event) => hold(event?.type === "click").catch(() => {});
  document.addEventListener("click", attempt);
  document.addEventListener("visibilitychange", attempt);
  attempt();
}
