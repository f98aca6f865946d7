/** A number of bytes that all requests of one kind may hold between them. */
export class MemoryBudget {
  private held = 0;

  constructor(private readonly capacity: number) {}

  take(bytes: number): boolean {
    if (this.held + bytes > this.capacity) return false;
    this.held += bytes;
    return true;
  }

  giveBack(bytes: number): void {
    this.held -= bytes;
  }
}
