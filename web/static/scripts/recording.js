// Saving the last two minutes, for when the camera got something wrong.
import { api } from "./api.js";
import { button, dialog, h } from "./dom.js";
import { t } from "./language.js";

export async function offerRecording() {
  const { recording, recorded_seconds } = await api("GET", "/camera");
  const switchTo = (on) => api("PUT", "/camera", { recording: on }).then(offerRecording);
  dialog(t("Save the last two minutes"),
    h("p", t("A zip with the camera's video, what it saw, your taps and the game. It shows why a throw was missed or misread.")),
    h("p.soft", t("The video has no sound. It stays in memory until you save it, and is sent nowhere.")),
    recorded_seconds > 0
      ? h("a.button.primary", { id: "save-recording", href: "/api/recording.zip", download: true }, t("Save the zip"))
      : h("p", h("b", recording ? t("There is no video to save yet.") : t("No video is being kept."))),
    button(recording ? t("Stop keeping video") : t("Keep the last two minutes"), () => switchTo(!recording), { id: "toggle-recording" }));
}
