// Who leads tonight, this season and of all time.
import { api } from "../common/api.js";
import { button, card, closingOnSuccess, dialog, h, refill, unlessGuest } from "../common/dom.js";
import { day, percent, t } from "../common/language.js";
import { clubPage, playerAddress } from "./page.js";
import { offerPicture } from "./picture.js";

const seasonName = ({ started, ended }) =>
  ended
    ? t("The season from %(from)s to %(to)s", { from: day(started), to: day(ended) })
    : t("The season since %(date)s", { date: day(started) });

export const nightName = (night) => (night?.ended ? t("The evening of %(date)s", { date: day(night.started) }) : t("Tonight"));

/** @param {(name: string) => unknown} shown */
export function standingsTable(players, shown) {
  const titles = [t("Player"), t("Games"), t("Wins"), t("Score")];
  const row = ({ place, name, games, wins, score }) =>
    h("tr", h("td", place), h("th", { scope: "row" }, shown(name)), h("td", games), h("td", wins), h("td", percent(score)));
  const head = h(
    "tr",
    h("td"),
    titles.map((title) => h("th", { scope: "col" }, title)),
  );
  return h("table.standings", { id: "standings" }, h("thead", head), h("tbody", players.map(row)));
}

function seasonButton(isOpen) {
  const [label, words, change] = isOpen
    ? [t("End the season"), t("Its standings are kept as they are, and later games no longer count in it."), "end"]
    : [t("Start a season"), t("Every game that is started from now on counts in it, until you end it."), "start"];
  const confirm = () => closingOnSuccess(() => api("POST", `/season/${change}`));
  const ask = () => dialog(label, h("p", words), button(label, confirm, { id: "confirm", class: "primary" }));
  return button(label, ask, { id: `${change}-season` });
}

function periods(wanted) {
  const names = { tonight: t("Tonight"), season: t("Season"), all: t("All time") };
  const tab = ([period, name]) =>
    h("a.button", { href: `#standings/${period}`, id: period, "aria-current": wanted.startsWith(period) ? "page" : false }, name);
  return h("div.tabs", Object.entries(names).map(tab));
}

function standingsCard(wanted, { period, players, seasons }) {
  const isSeason = wanted.startsWith("season");
  const title = isSeason ? (period ? seasonName(period) : t("Season")) : wanted === "all" ? t("All time") : nightName(period);
  const others = isSeason ? seasons.filter(({ id }) => id !== period?.id) : [];
  const link = (name) => h("a", { href: playerAddress(name) }, h("bdi", name));
  return card(
    title,
    players.length
      ? standingsTable(players, link)
      : h("p.soft", isSeason && !period ? t("No season has been started.") : t("No game has been finished yet.")),
    h(
      "p.soft",
      t(
        "Your score is the share of the others that you finished ahead of, in an average game. So playing more earns nothing by itself. Everyone starts with two games at 50 in 100, so that one lucky game does not top the table.",
      ),
    ),
    h(
      "div.row",
      players.length > 0 &&
        button(t("A picture to share"), () => offerPicture(title, period.started, players, wanted === "tonight"), {
          id: "picture",
        }),
      isSeason && unlessGuest(seasonButton(seasons.length > 0 && !seasons[0].ended)),
    ),
    others.map((season) => h("a.button", { href: `#standings/${season.id}` }, seasonName(season))),
  );
}

export function standingsView(main, period) {
  const [wanted, table] = [/^(all|season(-\d+)?)$/.test(period) ? period : "tonight", h("div.contents")];
  return clubPage(main, "standings", [periods(wanted), table], async () => {
    const standings = await api("GET", `/standings?period=${wanted}`);
    refill(table, standings, () => standingsCard(wanted, standings));
  });
}
