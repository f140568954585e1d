// How to play, under the house rules in force. The hands and their worth are the engine's own tables.
import { api, live } from "../common/api.js";
import { hand } from "../common/dice.js";
import { button, card, fill, h } from "../common/dom.js";
import { canApply, choiceName, ruleName } from "../common/house.js";
import { facts, language, t } from "../common/language.js";
import { gameName, stakeName, tokens } from "../common/words.js";

const ruling = (text) => [h("span.ruling", t("Ruling")), text];

function opening(house, withOneDie) {
  if (house.starter) return [t("%(name)s starts, by the table’s choice.", { name: house.starter })];
  if (house.opening_dice === 1) return [t("Everyone throws one die. Those who tie throw again."), withOneDie];
  return [t("Everyone throws three dice once, and the best hand starts.")];
}

function turn(house) {
  return [
    t("Throw three dice, keep any you like and throw the rest again, up to three throws."),
    house.first_half_throws === 1 && t("In the first half everyone has only one throw."),
    {
      exactly: t("Whoever leads the round sets the number of throws, and the others must match it, even on a 421."),
      at_most: t("The others may use as many throws as the leader, or fewer."),
      free: t("Everyone stops when they like, whatever the leader did."),
    }[house.followers],
    {
      best: t("By a house rule, the best hand leads the next round."),
      next: t("By a house rule, the lead goes round the table."),
    }[house.who_leads],
    house.play_goes === "anticlockwise" && t("Play goes anticlockwise."),
  ];
}

const fewerThrows = (house) =>
  house.equal_hands === "fewer_throws" &&
  canApply("equal_hands", house) &&
  t("Of two equal hands, the one made in fewer throws is better.");

function nenette(house) {
  if (house.nenette === "ordinary") return [t("The nénette, 221, is just the worst hand.")];
  return [
    t(
      "A turn that ends on 221, the nénette, costs two tokens: from the pot in the charge, from the best player in the décharge.",
    ),
    house.nenette === "on_top"
      ? t("Those two come on top of the round’s usual payment.")
      : ruling(t("Those two replace the round’s usual payment, and nénettes never play a tie-break.")),
    ruling(t("A décharge round with only nénettes is played again.")),
  ];
}

const french = (house) => [
  [
    t("Starting"),
    opening(house, [
      house.opening === "highest" ? ruling(t("The highest die starts.")) : t("The lowest die starts."),
      " ",
      house.ace === "high" ? t("The ace is the highest.") : t("The ace counts as one."),
    ]),
  ],
  [
    t("A turn"),
    [
      ...turn(house),
      house.who_leads === "rules" &&
        ruling(
          house.nenette === "instead"
            ? t("Whoever took tokens or had the worst hand leads the next round; of several nénettes, the first.")
            : t("Whoever had the worst hand leads the next round. Nénettes that are tied for it play a tie-break."),
        ),
    ],
  ],
  [
    t("Tokens"),
    [
      t(
        "In the charge, the worst hand takes the best hand's worth from the pot. When the pot is empty the décharge begins: the best hand now hands that many tokens to the worst.",
      ),
      ...nenette(house),
      house.worth_111 === 7 && ruling(t("Three aces are worth seven.")),
    ],
  ],
  [
    t("Ties"),
    [
      fewerThrows(house),
      ruling(
        t(
          "If a tie leaves open who pays or takes, those tied throw three dice once, and again if need be. This only ranks them: the stake stays, and 221 is simply the lowest hand. The best place is settled first; if everyone is tied, one tie-break settles both.",
        ),
      ),
      house.tie_dice === 1 && t("By a house rule, ties are thrown off with one die instead."),
      house.tie_order === "backwards" && t("The last to tie throws first, and the others follow backwards."),
    ],
  ],
  [
    t("Winning"),
    [
      t("Have the best hand of a décharge round and be left with no tokens."),
      house.empty_handed === "wins"
        ? t("Whoever gets through the charge without tokens wins at once.")
        : ruling(t("Getting through the charge without tokens is not yet a win.")),
      house.whole_pot === "loses" && t("Whoever takes the whole pot in the charge loses at once, and the others share the win."),
    ],
  ],
];

const danish = (house) => [
  [t("Starting"), opening(house, t("The highest die starts."))],
  [t("A turn"), [...turn(house), ruling(t("A turn has three throws at most, and a kept die may be thrown again later."))]],
  [
    t("First phase"),
    [
      t(
        "The worst hand takes the best hand’s worth from the pot, and throws last in the next round. A 421 leaves just one token in the pot, or takes the last one.",
      ),
    ],
  ],
  [
    t("Second phase"),
    [
      t("When the pot is empty, the player who started leads. The best hand returns its worth to the pot and leads next."),
      t("With a 421 you instead hand all your tokens but one to the worst hand."),
      ruling(t("A 421 with your last token gives it away and wins.")),
    ],
  ],
  [
    t("Ties"),
    [
      fewerThrows(house),
      t("A tie for the best hand in the second phase is settled with one die each; six is highest."),
      ruling(
        t(
          "Any other tie that matters is settled the same way, the lowest die being worst. If everyone is tied, one tie-break settles both places.",
        ),
      ),
      house.tie_dice === 3 && t("By a house rule, ties are thrown off with three dice instead."),
    ],
  ],
  [t("Winning"), [t("Be the first with no tokens.")]],
];

const inBoth = () => [
  [
    t("Departing from the rules"),
    [
      t(
        "The table decides, and Scorekeeper keeps the score. Tap a player to give them the turn, let them sit a round out, allow one more throw, settle a tie, swap seats or turn the direction. Undo takes it back.",
      ),
      ruling(t("Stand ends a turn after any throw. Those who are passed over play next, in their order.")),
      ruling(t("Whoever sits out neither pays nor takes. A throw too many binds nobody else.")),
    ],
  ],
  [
    t("Coming and going"),
    [
      ruling(
        t(
          "While the first half lasts, a latecomer or someone who returns plays from the next round, with the tokens that everyone started with.",
        ),
      ),
      ruling(
        t("A leaver’s tokens go to the pot, or to whoever takes over the seat. The table says whether the leaver pays for them."),
      ),
    ],
  ],
  [
    t("After the win"),
    [t("Stop, and the others are placed by fewest tokens. Or play on without the winner until one loser is left.")],
  ],
];

export function rulesView(main) {
  const page = h("div.stack");
  main.className = "page rules";
  fill(main, page);

  async function draw(rules) {
    const { named, rest, house } = await api("GET", `/rules/${rules}${live.state ? `?game=${live.state.id}` : ""}`);
    const changed = Object.keys(house).filter(
      (rule) => house[rule] !== facts.games[rules].defaults[rule] && canApply(rule, house),
    );
    const sections = [...(rules === "french" ? french : danish)(house), ...inBoth()];
    fill(
      page,
      h("h1", t("How to play"), h("span.on-paper", ` · ${gameName(rules)}`)),
      h(
        "div.grid.on-screen",
        ["french", "danish"].map((game) =>
          button(gameName(game), () => draw(game), { id: game, "aria-pressed": game === rules }),
        ),
        button(t("Print"), () => print(), { id: "print" }),
      ),
      card(
        null,
        h(
          "p",
          t(
            "Tokens are bad. In each round everyone throws a hand of three dice, and the best hand sets how many tokens move. Nobody pays more than they have.",
          ),
        ),
        h(
          "p",
          t("The pot starts with %(pot)s, and each player with %(each)s.", {
            pot: tokens(house.pot),
            each: tokens(house.tokens_each),
          }),
        ),
        h("p.soft", ruling(t("marks a point that the published rules leave open, and how Scorekeeper settles it."))),
      ),
      changed.length > 0 &&
        card(
          t("House rules in this game"),
          changed.map((rule) => h("p", `${ruleName(rule)} → ${choiceName(rule, house[rule])}`)),
        ),
      live.state?.rules === rules && live.state?.stake && card(t("The stake"), h("p", stakeName(live.state?.stake))),
      card(
        t("The hands, best first"),
        h(
          "ol.ladder",
          named.map(([dice, worth]) => h("li", hand(dice), " ", worth ? tokens(worth) : t("all but one"))),
        ),
        h("h3", t("Then the rest, worth one token")),
        h(
          "ol.hands",
          rest.map((dice) => h("li", hand(dice))),
        ),
      ),
      sections.map(([title, paragraphs]) =>
        card(
          title,
          [...paragraphs].filter(Boolean).map((text) => h("p", text)),
        ),
      ),
    );
  }

  let shown;
  function update() {
    const inForce = JSON.stringify([live.state?.rules, live.state?.house_rules, live.state?.stake]);
    if (inForce !== shown) draw(live.state?.rules ?? (language === "da" ? "danish" : "french"));
    shown = inForce;
  }
  update();
  return { update };
}
