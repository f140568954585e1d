// Posting a video's frames to the table, in order. Through a short cut in the network they wait, so no throw is lost.

import { prefer, preference } from "../common/preferences.js";
import { Link } from "./link.js";

// Any longer, and people will have tapped that throw in.
const KEPT_MS = 6000;
const TIMEOUT_MS = 2500;
const EARLY_MS = 16;
const WAIT_MS = { cut: 250, 423: 1000, 429: 50 };

const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

function ownName() {
  if (!preference("camera-name")) prefer("camera-name", crypto.getRandomValues(new Uint32Array(2)).join("-"));
  return preference("camera-name");
}

async function post(path, headers, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(`/api/camera/${path}`, {
      method: "POST",
      headers: { "X-Camera": ownName(), ...headers },
      body,
      signal: stop.signal,
    });
    if (response.status === 401) location.reload();
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { status: "cut" };
  } finally {
    clearTimeout(timer);
  }
}

/** `toBlob` waits for an idle moment, which in a hidden tab or on a busy phone may be a second away. */
function jpegOf(canvas, quality) {
  const text = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export class Sender {
  link = new Link();
  canvas = document.createElement("canvas");
  waiting = [];
  shotAt = 0;
  isSending = false;
  /** Another phone is the camera. It is never ousted without a tap. */
  hasGivenWay = false;

  /** `tell` hears each answer of the table. */
  constructor(tell) {
    this.tell = tell;
  }

  async claim(insist) {
    await post("phone", { "Content-Type": "application/json" }, JSON.stringify({ insist }));
    this.hasGivenWay = false;
  }

  shoot(video) {
    const { side, rate, quality } = this.link.level;
    // The wall clock, since performance.now stops on some phones while they are locked.
    const time = Date.now();
    if (this.hasGivenWay || Math.abs(time - this.shotAt) < 1000 / rate - EARLY_MS) return;
    const scale = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight));
    const [width, height] = [video.videoWidth, video.videoHeight].map((length) => Math.round(length * scale));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    this.canvas.getContext("2d", { willReadFrequently: true })?.drawImage(video, 0, 0, width, height);
    this.waiting.push({ time, jpeg: jpegOf(this.canvas, quality), madeIn: Date.now() - time });
    this.waiting = this.waiting.filter((frame) => Math.abs(time - frame.time) < KEPT_MS);
    this.shotAt = time;
    if (!this.isSending) this.send();
  }

  async send() {
    this.isSending = true;
    while (this.waiting.length) {
      const [frame] = this.waiting;
      const began = performance.now();
      const answer = await post("frames", { "Content-Type": "image/jpeg", "X-Frame-Time": frame.time }, frame.jpeg);
      if (answer.status === 200) this.link.note(Math.max(frame.madeIn, performance.now() - began), answer.slow);
      if (answer.status !== "cut") this.waiting = this.waiting.filter((other) => other !== frame);
      this.hasGivenWay = answer.status === 409;
      this.tell(answer);
      if (WAIT_MS[answer.status]) await sleep(WAIT_MS[answer.status]);
      if ([409, 423].includes(answer.status)) this.waiting = [];
    }
    this.isSending = false;
  }
}
