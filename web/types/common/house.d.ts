export function ruleName(rule: string): string;
export function choiceName(rule: string, choice: unknown): string;
