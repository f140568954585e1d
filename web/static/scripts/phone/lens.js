// This device's own camera, opened again whenever a lock or another app has taken it away.
import { stayAwakeWhileFilming } from "../common/awake.js";
import { t } from "../common/language.js";

const WANTED = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };
const SETTLING_MS = 700;
const RETRY_MS = 2000;

function trouble(name) {
  if (name === "NotAllowedError")
    return t("The camera is not allowed. Allow it in the browser’s settings for this page, then try again.");
  return name === "NotFoundError"
    ? t("This device has no camera.")
    : t("The camera could not be opened. Close other apps that use it.");
}

export class Lens {
  /** @type {MediaStreamTrack | null} */
  track = null;
  chosen = null;
  openedAt = 0;
  isOpening = false;
  /** Asking again unbidden would only bring the browser's question back. */
  isRefused = false;
  problem = null;
  others = [];

  constructor(video, changed) {
    this.video = video;
    this.changed = changed;
  }

  get isLive() {
    return this.track?.readyState === "live" && !this.track.muted && !this.video.paused && this.video.videoWidth > 0;
  }

  get isReady() {
    return this.isLive && performance.now() - this.openedAt > SETTLING_MS;
  }

  async open() {
    if (this.isOpening) return;
    this.isOpening = true;
    this.track?.stop();
    try {
      const which = this.chosen ? { deviceId: { exact: this.chosen } } : { facingMode: { ideal: "environment" } };
      this.video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { ...WANTED, ...which } });
      [this.track] = this.video.srcObject.getVideoTracks();
      this.video.play().catch(() => {});
      stayAwakeWhileFilming();
      this.others = (await navigator.mediaDevices.enumerateDevices())
        .filter(({ kind }) => kind === "videoinput")
        .map(({ deviceId }) => deviceId);
      Object.assign(this, { problem: null, isRefused: false });
    } catch (error) {
      const { name } = /** @type {DOMException} */ (error);
      Object.assign(this, { problem: trouble(name), isRefused: name === "NotAllowedError" });
    }
    Object.assign(this, { isOpening: false, openedAt: performance.now() });
    this.changed();
  }

  openNext() {
    const place = this.others.indexOf(this.chosen ?? this.track?.getSettings().deviceId);
    this.chosen = this.others[(place + 1) % this.others.length];
    return this.open();
  }

  revive() {
    if (this.isLive || this.isRefused || document.hidden || performance.now() - this.openedAt < RETRY_MS) return;
    if (this.track?.readyState === "live" && !this.track.muted) this.video.play().catch(() => {});
    else this.open();
  }
}
