import pLimit, { type LimitFunction } from 'p-limit';
import { PastewellError } from '@/lib/shared/errors';

/** An amount that is in use. Those with the same name are one thing, and count once. */
interface Use {
  amount: number;
  name?: string;
}

class Tally {
  used = 0;
  private readonly usersOf = new Map<string, number>();

  costOf({ amount, name }: Use): number {
    return name !== undefined && this.usersOf.has(name) ? 0 : amount;
  }

  add(use: Use): void {
    this.used += this.costOf(use);
    if (use.name !== undefined) this.usersOf.set(use.name, (this.usersOf.get(use.name) ?? 0) + 1);
  }

  remove(use: Use): void {
    if (use.name !== undefined) {
      const left = (this.usersOf.get(use.name) ?? 1) - 1;
      if (left > 0) this.usersOf.set(use.name, left);
      else this.usersOf.delete(use.name);
    }
    this.used -= this.costOf(use);
  }
}

/** Gives back what was taken. Calling it again does nothing. */
export type Release = () => void;

/** Bytes or slots that requests may hold at once, of which one IP address may hold a share. */
export class Budget {
  readonly refusals = { full: 0, share: 0 };
  private readonly all = new Tally();
  private readonly byAddress = new Map<string, Tally>();
  private readonly queues = new Map<string, LimitFunction>();

  /** `what` completes the sentence "There are too many … at once". */
  constructor(
    private readonly what: string,
    readonly capacity: number,
    private readonly share = Infinity,
  ) {}

  get used(): number {
    return this.all.used;
  }

  usedBy(address: string): number {
    return this.byAddress.get(address)?.used ?? 0;
  }

  /** Throws a refusal if there is no room. With no address, only the capacity applies. */
  take(address: string | null, amount = 1, name?: string): Release {
    const use = { amount, name };
    const own = (address !== null && this.byAddress.get(address)) || new Tally();
    if (address !== null && own.used + own.costOf(use) > this.share) throw this.refuse('share');
    if (this.all.used + this.all.costOf(use) > this.capacity) throw this.refuse('full');

    this.all.add(use);
    own.add(use);
    if (address !== null) this.byAddress.set(address, own);
    let isHeld = true;
    return () => {
      if (!isHeld) return;
      isHeld = false;
      this.all.remove(use);
      own.remove(use);
      if (address !== null && own.used === 0) this.byAddress.delete(address);
    };
  }

  /** Holds a slot for `work`. One address's take turns, or together they would hold the event loop. */
  async inTurn<T>(address: string, work: () => T | Promise<T>): Promise<T> {
    const release = this.take(address);
    const queue = this.queues.get(address) ?? pLimit(this.share === Infinity ? Infinity : 1);
    this.queues.set(address, queue);
    try {
      return await queue(work);
    } finally {
      release();
      if (this.usedBy(address) === 0) this.queues.delete(address);
    }
  }

  private refuse(reason: keyof Budget['refusals']): PastewellError {
    this.refusals[reason]++;
    const rest = `too many ${this.what} at once. Try again in a few seconds.`;
    return reason === 'share'
      ? new PastewellError('rate_limited', `Your IP address has ${rest}`)
      : new PastewellError('unavailable', `The server has ${rest}`);
  }
}
