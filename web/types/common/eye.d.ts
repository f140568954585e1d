export function cameraView(everyMs: number, wanted?: () => boolean, resized?: () => void): HTMLElement;
