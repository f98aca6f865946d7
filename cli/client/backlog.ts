/** What a live paste is to hold. Its input never waits for the network, so the bytes wait here. */
export class Backlog {
  size = 0;
  /** When the input ended, by the monotonic clock. */
  endedAt: number | null = null;
  /** More came than the paste can take. */
  isOverLimit = false;
  private buffer = Buffer.alloc(0);
  private wake = () => {};

  constructor(private limit: number) {}

  get bytes(): Buffer<ArrayBuffer> {
    return this.buffer.subarray(0, this.size);
  }

  /** Nothing more will be added. */
  get isComplete(): boolean {
    return this.endedAt !== null || this.isOverLimit;
  }

  limitTo(limit: number): void {
    this.limit = Math.min(this.limit, limit);
    this.isOverLimit ||= this.size > limit;
    this.size = Math.min(this.size, limit);
  }

  add(chunk: Uint8Array): void {
    const kept = chunk.subarray(0, this.limit - this.size);
    this.isOverLimit ||= kept.length < chunk.length;
    const needed = this.size + kept.length;
    if (needed > this.buffer.length)
      this.buffer = Buffer.concat([this.bytes], Math.min(this.limit, 2 * needed));
    this.buffer.set(kept, this.size);
    this.size = needed;
    if (chunk.length > 0) this.wake();
  }

  end(): void {
    this.endedAt = performance.now();
    this.wake();
  }

  /** Resolves when it has more than `size` bytes, or is complete, or after `ms`. */
  async beyond(size: number, ms: number): Promise<void> {
    if (this.size > size || this.isComplete) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((wake) => (timer = setTimeout((this.wake = wake), ms)));
    clearTimeout(timer);
  }
}
