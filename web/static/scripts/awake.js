// Keeping the screen on. The Wake Lock API needs HTTPS or localhost; over plain HTTP a playing video may do it.
import { h } from "./dom.js";

let lock, video;

async function hold() {
  if (document.hidden) return;
  if (navigator.wakeLock) {
    if (!lock || lock.released) lock = await navigator.wakeLock.request("screen");
    return;
  }
  if (!video) {
    const canvas = h("canvas", { width: 2, height: 2 });
    const paint = () => canvas.getContext("2d").fillRect(0, 0, 2, 2);
    paint();
    setInterval(paint, 1000);
    video = Object.assign(h("video.awake", { playsinline: true, "aria-hidden": true }), { muted: true, srcObject: canvas.captureStream() });
    document.body.append(video);
  }
  await video.play();
}

export function stayAwake() {
  const attempt = () => hold().catch(() => {});
  document.addEventListener("click", attempt);
  document.addEventListener("visibilitychange", attempt);
  attempt();
}
