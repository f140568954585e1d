export function ruleName(rule: string): string;
export function choiceName(rule: string, choice: unknown): string;
export function canApply(rule: string, house: Record<string, unknown>): boolean;
