// Written from scorekeeper/game/contract.py by `python -m scorekeeper.server.typescript`.

type Written = string | Gift | Record<string, string | boolean | number | Array<string> | Record<string, number>>;

interface Gift {
  tokens: number;
  from: string | null;
  to: string | null;
}

interface Sentence {
  text: string;
  values: Record<string, string>;
}

interface Piles {
  phase: "opening" | "first" | "second" | "over";
  pot: number;
  tokens: Record<string, number>;
  to_play: string | null;
  winners: Array<string>;
}

interface Stake {
  kind: "sips" | "money" | "chore" | "round";
  amount: number;
  chore: string;
  each_round?: boolean;
  buys_round?: boolean;
}

interface Line {
  id: string;
  index: number | null;
  round: number;
  move: string | Gift | Record<string, string | boolean | number | Array<string> | Record<string, number>>;
  words: Sentence | null;
  by: string | null;
  via: string;
  picture: number | null;
  replaced: string | null;
  really: string | null;
  void: boolean;
  struck: boolean;
  tie_break: boolean;
  is_guessed: boolean;
  may_stand: boolean;
  kind: string | null;
}

interface Settlement {
  round: number;
  phase: "opening" | "first" | "second" | "over";
  best_hand: string;
  hands: Array<[string, string]>;
  payments: Array<Gift>;
  nenettes: Array<string>;
  tie_breaks: Array<"best" | "worst">;
  sips: Array<[string, number]>;
}

interface Contest {
  for: "best" | "worst" | "start" | "both";
  players: Array<string>;
  hands: Array<[string, string]>;
}

interface Target {
  place: "best" | "worst";
  name: string;
  hand: string;
  kind: string | null;
  at_stake: number;
}

interface Ending {
  hand: string | null;
  kind: string | null;
  took_the_whole_pot: boolean;
  losers: Array<string>;
  owed: Array<[string, number]>;
  payments: Array<[string, string, number]>;
  round_buyers: Array<string>;
}

interface Answer {
  id: string;
  text: string;
  name: string | null;
  dice: string;
  takes_dice: number;
}

interface Ago {
  throws: number;
  seconds: number;
}

interface Question {
  id: string;
  doubt: string;
  text: string;
  names: Array<string>;
  hands: Array<[string, string]>;
  by: string | null;
  ago: Ago | null;
  dice: string;
  shows_dice: boolean;
  sure: Array<boolean>;
  unknown: Array<boolean>;
  picture: number | null;
  answers: Array<Answer>;
  blocking: boolean;
  waiting: number;
}

interface Notice {
  text: string;
  values: Record<string, string>;
  kind: string;
}

interface Suggestion {
  text: string;
  yes: string | Gift | Record<string, string | boolean | number | Array<string> | Record<string, number>>;
  no: string | Gift | Record<string, string | boolean | number | Array<string> | Record<string, number>>;
}

interface Camera {
  condition: string;
  text: string;
}

interface May {
  stand: boolean;
  stop: boolean;
  turn: Array<string>;
  skip: Array<string>;
  tie_goes_to: Array<string>;
  opens: Array<string>;
  one_more: Array<string>;
  other_dice: string | null;
  hand_on: boolean;
  play_on: boolean;
  join: boolean;
  undo: boolean;
  redo: boolean;
}

interface Preview {
  changes_winner: boolean;
  left_over: Array<string | Gift | Record<string, string | boolean | number | Array<string> | Record<string, number>>>;
  guessed: Array<string | null>;
  later_rounds: number;
  before: Piles;
}

interface GameState {
  phase: "opening" | "first" | "second" | "over";
  pot: number;
  tokens: Record<string, number>;
  to_play: string | null;
  winners: Array<string>;
  id: number;
  version: number;
  started: string | null;
  rules: "french" | "danish";
  players: Array<string>;
  sides: Record<string, number>;
  house_rules: Record<string, string | number>;
  stake: Stake | null;
  is_history: boolean;
  round: number;
  in_play: Array<string>;
  sitting_out: Array<string>;
  left: Array<string>;
  places: Array<Array<string>>;
  dice_to_throw: number;
  throws_made: number;
  throws_left: number;
  hands: Array<[string, string]>;
  target: Target | null;
  worst: Array<string>;
  contest: Contest | null;
  last_throw: Line | null;
  last_move: Line | null;
  last_round: Settlement | null;
  about_to_move: Array<Gift>;
  ending: Ending | null;
  suggestion: Suggestion | null;
  question: Question | null;
  notice: Notice | null;
  call: "win" | "421" | "nenette" | null;
  may: May;
  to_undo: number | null;
}

interface TableState {
  phase: "opening" | "first" | "second" | "over";
  pot: number;
  tokens: Record<string, number>;
  to_play: string | null;
  winners: Array<string>;
  id: number;
  version: number;
  started: string | null;
  rules: "french" | "danish";
  players: Array<string>;
  sides: Record<string, number>;
  house_rules: Record<string, string | number>;
  stake: Stake | null;
  is_history: boolean;
  round: number;
  in_play: Array<string>;
  sitting_out: Array<string>;
  left: Array<string>;
  places: Array<Array<string>>;
  dice_to_throw: number;
  throws_made: number;
  throws_left: number;
  hands: Array<[string, string]>;
  target: Target | null;
  worst: Array<string>;
  contest: Contest | null;
  last_throw: Line | null;
  last_move: Line | null;
  last_round: Settlement | null;
  about_to_move: Array<Gift>;
  ending: Ending | null;
  suggestion: Suggestion | null;
  question: Question | null;
  notice: Notice | null;
  call: "win" | "421" | "nenette" | null;
  may: May;
  to_undo: number | null;
  camera: Camera;
  currency: string | null;
  is_paid: boolean;
  preview?: Preview;
}

interface Round {
  round: number;
  lines: Array<Line>;
  result: Settlement | null;
  tokens: Record<string, number>;
  pot: number;
}
