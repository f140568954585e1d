export function pile(count: number): HTMLElement;
export function fly(gains: (Element | number)[][]): void;
