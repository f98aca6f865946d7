/** For each key, one run at a time, which all who are waiting share. */
export class SharedRuns<Result> {
  private readonly running = new Map<string, Promise<Result>>();

  /** A run that began before this call may have missed what the caller did, so it takes the next. */
  async run(key: string, work: () => Promise<Result>): Promise<Result> {
    await this.running.get(key)?.catch(() => {});
    const shared = this.running.get(key) ?? work().finally(() => this.running.delete(key));
    this.running.set(key, shared);
    return shared;
  }
}
