// How to play. The hands, their worth and the house rules are the engine's own tables.
import { api, live } from "./api.js";
import { hand } from "./dice.js";
import { button, card, fill, h } from "./dom.js";
import { choiceName, ruleName } from "./house.js";
import { facts, t } from "./language.js";
import { gameName, tokens } from "./words.js";

const ruling = (text) => [h("span.ruling", t("Ruling")), text];

const french = () => [
  [t("Starting"),
    t("Everyone throws one die. Those who tie throw again."),
    ruling(t("The highest die starts, and the ace is the highest."))],
  [t("A turn"),
    t("Throw three dice, keep any you like and throw the rest again, up to three throws. Whoever leads the round sets the number of throws, and the others must match it, even on a 421."),
    ruling(t("Whoever took tokens or had the worst hand leads the next round; of several nénettes, the first."))],
  [t("Tokens"),
    t("In the charge, the worst hand takes the best hand's worth from the pot. When the pot is empty the décharge begins: the best hand now hands that many tokens to the worst."),
    t("A turn that ends on 221, the nénette, costs two tokens: from the pot in the charge, from the best player in the décharge."),
    ruling(t("Those two replace the round's usual payment, and nénettes never play a tie-break. A décharge round with only nénettes is played again.")),
    ruling(t("Three aces are worth seven."))],
  [t("Ties"),
    ruling(t("If a tie leaves open who pays or takes, those tied throw three dice once, and again if need be. This only ranks them: the stake stays, and 221 is simply the lowest hand. The best place is settled first; if everyone is tied, one tie-break settles both."))],
  [t("Winning"),
    t("Have the best hand of a décharge round and be left with no tokens."),
    ruling(t("Getting through the charge without tokens is not yet a win."))],
];

const danish = () => [
  [t("Starting"), t("Everyone throws three dice once, and the best hand starts.")],
  [t("First phase"),
    t("One throw each. The worst hand takes the best hand's worth from the pot, and throws last in the next round. A 421 leaves just one token in the pot, or takes the last one.")],
  [t("Second phase"),
    t("When the pot is empty, the player who started leads. The others may use as many throws as the leader, or fewer. The best hand returns its worth to the pot and leads next."),
    t("With a 421 you instead hand all your tokens but one to the worst hand."),
    ruling(t("A turn has three throws at most, and a kept die may be thrown again later.")),
    ruling(t("A 421 with your last token gives it away and wins."))],
  [t("Ties"),
    t("A tie for the best hand in the second phase is settled with one die each; six is highest."),
    ruling(t("Any other tie that matters is settled the same way, the lowest die being worst. If everyone is tied, one tie-break settles both places."))],
  [t("Winning"), t("Be the first with no tokens.")],
];

export function rulesView(main) {
  const page = h("div.stack");
  main.className = "page";
  fill(main, page);

  async function draw(rules) {
    const { named, rest, house } = await api("GET", `/rules/${rules}`);
    const { defaults } = facts.games[rules];
    const changed = Object.keys(house).filter((rule) => house[rule] !== defaults[rule]);
    fill(page,
      h("h1", t("How to play")),
      h("div.grid", ["french", "danish"].map((game) => button(gameName(game), () => draw(game), { id: game, "aria-pressed": game === rules }))),
      card(null,
        h("p", t("Tokens are bad. In each round everyone throws a hand of three dice, and the best hand sets how many tokens move. Nobody pays more than they have.")),
        h("p", t("The pot starts with %(pot)s tokens, and each player with %(each)s.", { pot: house.pot, each: house.tokens_each })),
        h("p.soft", ruling(t("marks a point that the published rules leave open, and how Scorekeeper settles it.")))),
      changed.length > 0 && card(t("House rules in this game, which overrule the text below"), changed.map((rule) => h("p", `${ruleName(rule)} → ${choiceName(rule, house[rule])}`))),
      card(t("The hands, best first"),
        h("ol.ladder", named.map(([dice, worth]) => h("li", hand(dice), " ", worth ? tokens(worth) : t("all but one")))),
        h("h3", t("Then the rest, worth one token")),
        h("ol.hands", rest.map((dice) => h("li", hand(dice))))),
      (rules === "french" ? french() : danish()).map(([title, ...paragraphs]) => card(title, paragraphs.map((text) => h("p", text)))),
      card(t("After the win"), h("p", t("Stop, and the others are placed by fewest tokens. Or play on without the winner until one loser is left."))));
  }

  draw(live.state?.rules ?? "french");
}
