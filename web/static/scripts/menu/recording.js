// Saving the last two minutes, for when the camera got something wrong.
import { api } from "../common/api.js";
import { button, dialog, fill, h } from "../common/dom.js";
import { t } from "../common/language.js";

const REFRESH_MS = 1000;

function whyNothing({ recording, shows_photos }) {
  if (!recording) return t("No video is being kept.");
  return shows_photos ? t("Photos from a folder are not kept.") : t("There is no video to save yet.");
}

export async function offerRecording() {
  const actions = h("div.stack");
  let drawn;

  function draw(camera) {
    const { recording } = camera;
    const lack = camera.recorded_seconds > 0 ? null : whyNothing(camera);
    // Redrawing takes away a button that a finger may be on.
    if (drawn === `${recording} ${lack}`) return;
    drawn = `${recording} ${lack}`;
    const toggle = () => api("PUT", "/camera", { recording: !recording }).then(draw);
    fill(
      actions,
      lack
        ? h("p", h("b", lack))
        : h("a.button.primary", { id: "save-recording", href: "/api/recording.zip", download: true }, t("Save the zip")),
      button(recording ? t("Stop keeping video") : t("Keep the last two minutes"), toggle, { id: "toggle-recording" }),
    );
  }

  // Video begins to come, or another device switches it off.
  async function refresh() {
    if (!actions.isConnected) return;
    await api("GET", "/camera").then(draw, () => {});
    setTimeout(refresh, REFRESH_MS);
  }

  draw(await api("GET", "/camera"));
  dialog(
    t("Save the last two minutes"),
    h("p", t("A zip with the camera's video, what it saw, your taps and the game. It shows why a throw was missed or misread.")),
    h("p.soft", t("The video has no sound. It stays in memory until you save it, and is sent nowhere.")),
    actions,
  );
  setTimeout(refresh, REFRESH_MS);
}
