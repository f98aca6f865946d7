/** A number of bytes that all requests of one kind may hold between them. */
export class MemoryBudget {
  private held = 0;
  private readonly sharers = new Map<string, number>();

  constructor(private readonly capacity: number) {}

  take(bytes: number): boolean {
    if (this.held + bytes > this.capacity) return false;
    this.held += bytes;
    return true;
  }

  /** Charges once for bytes that many hold at a time. Returns how to let go, or null if there is no room. */
  share(name: string, bytes: number): (() => void) | null {
    const sharers = this.sharers.get(name) ?? 0;
    if (sharers === 0 && !this.take(bytes)) return null;
    this.sharers.set(name, sharers + 1);
    return () => {
      const left = (this.sharers.get(name) ?? 1) - 1;
      if (left > 0) return void this.sharers.set(name, left);
      this.sharers.delete(name);
      this.giveBack(bytes);
    };
  }

  giveBack(bytes: number): void {
    this.held -= bytes;
  }
}
