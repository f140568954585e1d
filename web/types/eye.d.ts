export function cameraView(everyMs: number, wanted?: () => boolean): HTMLElement;
