export function tokenChart(players: string[], points: Pick<Round, "round" | "tokens">[]): unknown;
