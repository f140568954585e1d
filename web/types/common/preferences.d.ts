export function preference(name: string, fallback?: unknown): any;
export function prefer(name: string, value: unknown): void;
