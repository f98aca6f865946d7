/** For each key, one run at a time. A new one stops the one before, and starts when that has ended. */
export class LatestRuns {
  private readonly latest = new Map<string, { abort: AbortController; ended: Promise<void> }>();

  /** `replaced` is the reason that the run before is given. */
  run(key: string, replaced: Error, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const abort = new AbortController();
    const done = this.stop(key, () => replaced)
      .then(() => (abort.signal.throwIfAborted(), work(abort.signal)))
      .finally(() => this.latest.get(key)?.abort === abort && this.latest.delete(key));
    this.latest.set(key, { abort, ended: done.catch(() => {}) });
    return done;
  }

  /** Resolves once the run, if there is one, has ended. */
  async stop(key: string, reason: () => Error): Promise<void> {
    const run = this.latest.get(key);
    run?.abort.abort(reason());
    await run?.ended;
  }
}
