// A worker, whose timers keep their pace while its tab is behind the dashboard's.
const TICKS_A_SECOND = 30;

setInterval(() => postMessage(null), 1000 / TICKS_A_SECOND);
