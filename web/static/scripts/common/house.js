// The house rules in words. Which exist, and their choices and defaults, come from the server.
import { t } from "./language.js";

const words = () => ({
  followers: [t("Throws of those who follow the leader"), { exactly: t("exactly as many"), at_most: t("at most as many"), free: t("free (le bon)") }],
  first_half_throws: [t("Throws in the first half"), { 3: t("up to 3") }],
  pot: [t("Tokens in the pot")],
  tokens_each: [t("Tokens each")],
  worth_421: [t("Worth of 421")],
  worth_111: [t("Worth of 111")],
  ace: [t("The ace in plain hands and the opening"), { high: t("on top"), low: t("counts as one") }],
  nenette: [t("The nénette (221)"), { instead: t("takes only 2"), on_top: t("takes 2 extra"), ordinary: t("is an ordinary hand") }],
  opening: [t("The die that starts"), { highest: t("the highest"), lowest: t("the lowest") }],
  empty_handed: [t("Empty-handed after the charge"), { plays: t("plays the décharge"), wins: t("has won") }],
  equal_hands: [t("Equal hands"), { thrown_off: t("are thrown off"), fewer_throws: t("fewer throws wins") }],
  tie_order: [t("Order of a tie-break"), { round: t("the round’s order"), backwards: t("backwards") }],
  whole_pot: [t("Taking the whole pot in the charge"), { plays: t("plays the décharge"), loses: t("loses (l’Espagnole)") }],
  who_leads: [t("Who leads the next round"), { rules: t("as the rules say"), best: t("the best hand"), next: t("the next player") }],
  play_goes: [t("Direction of play"), { clockwise: t("clockwise"), anticlockwise: t("anticlockwise") }],
  opening_dice: [t("Dice in the opening"), { 1: t("one die"), 3: t("three dice") }],
  tie_dice: [t("Dice in a tie-break"), { 1: t("one die"), 3: t("three dice") }],
  starter: [t("Who starts?")],
});

export const ruleName = (rule) => words()[rule][0];
export const choiceName = (rule, choice) => words()[rule][1]?.[choice] ?? String(choice);

// Where all must throw as often as the leader, no hand is ever made in fewer throws than another.
export const canApply = (rule, house) => rule !== "equal_hands" || house.followers !== "exactly";
