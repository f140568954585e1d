// The standings as a picture, to send to those who were there and those who were not.
import { button, dialog, h } from "../common/dom.js";
import { day, isolated, percent, t, tn } from "../common/language.js";

const [WIDTH, MARGIN, HEAD, ROW] = [1080, 64, 250, 104];
const [NAME_AT, NAME_WIDTH, MOST_ROWS] = [150, 640, 20];

function drawn(title, subtitle, players) {
  const canvas = /** @type {HTMLCanvasElement} */ (
    /** @type {unknown} */ (h("canvas", { width: WIDTH, height: HEAD + ROW * players.length + MARGIN / 2 }))
  );
  const [pen, style] = [/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), getComputedStyle(document.body)];
  function write(text, x, y, font, colour, width = WIDTH - 2 * MARGIN) {
    Object.assign(pen, { font, fillStyle: style.getPropertyValue(colour), textAlign: x > WIDTH / 2 ? "right" : "left" });
    pen.fillText(text, x, y, width);
  }
  pen.fillStyle = style.getPropertyValue("--deep");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  write(title, MARGIN, 116, "700 64px Georgia, serif", "--gold");
  write(subtitle, MARGIN, 176, "36px sans-serif", "--soft");
  for (const [row, { place, name, games, wins, score }] of players.entries()) {
    const [y, colour] = [HEAD + ROW * row + 20, place === 1 ? "--gold" : "--cream"];
    const record = t("%(wins)s in %(games)s", {
      wins: tn("%(count)s win", "%(count)s wins", wins),
      games: tn("%(count)s game", "%(count)s games", games),
    });
    write(place, MARGIN, y, "700 48px sans-serif", colour);
    write(isolated(name), NAME_AT, y, "700 48px sans-serif", colour, NAME_WIDTH);
    write(record, NAME_AT, y + 38, "28px sans-serif", "--soft");
    write(percent(score), WIDTH - MARGIN, y, "700 48px sans-serif", colour);
  }
  return canvas;
}

export async function offerPicture(title, started, players, isOneEvening) {
  const canvas = isOneEvening
    ? drawn(t("Our evening of 421"), day(started), players.slice(0, MOST_ROWS))
    : drawn(`421 · ${t("Standings")}`, title, players.slice(0, MOST_ROWS));
  const file = new File([await new Promise((done) => canvas.toBlob((blob) => done(blob ?? "")))], "421.png", {
    type: "image/png",
  });
  const address = URL.createObjectURL(file);
  // Browsers offer their own sharing only over HTTPS.
  const share =
    navigator.canShare?.({ files: [file] }) && button(t("Share"), () => navigator.share({ files: [file] }).catch(() => {}));
  dialog(
    t("A picture to share"),
    h("img", { src: address, alt: title }),
    h("div.row", h("a.button.primary", { href: address, download: file.name, id: "save" }, t("Save the picture")), share),
  );
}
