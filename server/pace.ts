// However little a refusal costs, a thousand connections that ask again at once fill the event loop.
import type { RequestListener } from 'node:http';
import { LRUCache } from 'lru-cache';
import { CLIENT_HEADER } from '@/lib/http/client-header';
import type { Config } from '@/lib/infra/config/config';
import { SECOND } from '@/lib/shared/units/duration';
import { isRead } from './request-log';

const LONGEST_GAP_MS = 10;
/** A page counts as one read, but a first visit fetches its scripts too. */
const REQUESTS_PER_READ = 20;
/** An address may be this far ahead of its pace before it waits, and never waits longer. */
const BURST_MS = 10 * SECOND;
const MOST_ADDRESSES = 50_000;

/** Spaces out the requests of an address that asks far faster than its read limit allows. */
export class Pace {
  private readonly gapMs: number;
  private readonly busyUntil = new LRUCache<string, number>({ max: MOST_ADDRESSES });

  constructor({ limits: { reads } }: Config) {
    const gapMs = reads ? reads.windowMs / reads.limit / REQUESTS_PER_READ : 0;
    this.gapMs = Math.min(LONGEST_GAP_MS, gapMs);
  }

  count(address: string): void {
    const aheadMs = Math.min(this.aheadMs(address) + this.gapMs, 2 * BURST_MS);
    this.busyUntil.set(address, performance.now() + aheadMs);
  }

  /** How long until this address's turn. */
  waitMs(address: string): number {
    return Math.max(0, this.aheadMs(address) - BURST_MS);
  }

  isFlooding(address: string): boolean {
    return this.waitMs(address) > 0;
  }

  before(handle: RequestListener): RequestListener {
    return (request, response) => {
      const address = String(request.headers[CLIENT_HEADER]);
      if (isRead(request.method)) this.count(address);
      else {
        // A write that succeeds has limits of its own, or comes from the job queue.
        response.once('close', () => {
          if (!response.writableEnded || response.statusCode >= 400) this.count(address);
        });
      }
      const waitMs = this.waitMs(address);
      if (waitMs === 0) return handle(request, response);
      setTimeout(() => request.socket.destroyed || handle(request, response), waitMs);
    };
  }

  private aheadMs(address: string): number {
    return Math.max(0, (this.busyUntil.get(address) ?? 0) - performance.now());
  }
}
