// The guided start's test throws, and their verdict.
import { api } from "../common/api.js";
import { hand } from "../common/dice.js";
import { button, fill, h } from "../common/dom.js";
import { t } from "../common/language.js";

function outcome({ dice, read, wrong }) {
  if (!dice) return t("not seen");
  if (wrong) return t("misread");
  return read ? `✓ ${t("read")}` : t("unsure");
}

/** Returns its element, and a function that draws a trial as the server tells it. */
export function trialPanel() {
  const element = h("div.stack", { id: "trial" });
  const mark = (place, wrong) => api("PUT", `/trial/throws/${place}`, { wrong }).then(draw);
  const start = () => api("POST", "/trial").then(draw);
  let drawn;

  function slot(thrown, place) {
    const label = [hand(thrown?.dice || "000"), h("span", thrown ? outcome(thrown) : place + 1)];
    return button(label, () => mark(place, !thrown.wrong), {
      id: `test-${place}`,
      disabled: !thrown?.dice,
      class: thrown && !thrown.read ? "unread" : null,
    });
  }

  function draw(trial) {
    if (drawn === JSON.stringify(trial)) return;
    drawn = JSON.stringify(trial);
    const { on, wanted, throws, verdict } = trial;
    if (!on)
      return fill(
        element,
        h("p", t("Throws count in the game until you start the test.")),
        button(t("Make three test throws"), start, { id: "test", class: "primary" }),
      );
    fill(
      element,
      verdict
        ? verdict.advice.map((text) => h(`p.verdict.${verdict.good ? "good" : ""}`, { role: "status" }, t(text)))
        : h("p", h("b", t("Throw all three dice, three times, as you would in a game."))),
      h(
        "div.trial",
        Array.from({ length: wanted }, (_, place) => slot(throws[place], place)),
      ),
      throws.length > 0 && h("p.soft", t("Tap a throw if its dice are wrong.")),
      h(
        "div.row",
        !verdict && button(t("A throw did not show"), () => mark(throws.length, true), { id: "not-shown" }),
        throws.length > 0 && button(t("Test again"), start, { id: "test" }),
      ),
    );
  }

  return { element, draw };
}
