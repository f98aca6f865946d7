/** What is given up as the load rises, in order. Views never are. */
const SHED_FROM_LEVEL = { sweeps: 1, scans: 2, creates: 3 };

export const SAMPLE_EVERY_MS = 100;
/** Their median ignores a single stall, such as a collection of garbage. */
const SAMPLES = 11;

/** How long work waits for the event loop, as a level from 0 to 3. */
export class LoadGauge {
  level = 0;
  private readonly lags: number[] = Array<number>(SAMPLES).fill(0);

  /** The levels begin at a quarter, a half and the whole of `overloadLagMs`. */
  constructor(private readonly overloadLagMs: number) {}

  sheds(work: keyof typeof SHED_FROM_LEVEL): boolean {
    return this.level >= SHED_FROM_LEVEL[work];
  }

  note(lagMs: number): void {
    this.lags.shift();
    this.lags.push(lagMs);
    const median = this.lags.toSorted((a, b) => a - b)[SAMPLES >> 1] ?? 0;
    this.level = [0.25, 0.5, 1].filter((share) => median >= share * this.overloadLagMs).length;
  }

  watch(signal: AbortSignal): void {
    if (this.overloadLagMs === 0) return;
    let last = performance.now();
    const timer = setInterval(() => {
      const now = performance.now();
      this.note(now - last - SAMPLE_EVERY_MS);
      last = now;
    }, SAMPLE_EVERY_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }
}
