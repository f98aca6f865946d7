// The caches in deploy/ repeat this rule, and must let through every request that it says yes to.
import { LRUCache } from 'lru-cache';
import Negotiator from 'negotiator';
import { isTerminalClient } from './hosts';

/** Any but the weight, so that `text/plain; charset=utf-8` counts as `text/plain`. */
const PARAMETERS = /;(?!\s*q=)[^;,]*/gi;

/** Nearly all clients send one of a few values. */
const answers = new LRUCache<string, boolean>({
  max: 64,
  memoMethod(header) {
    const negotiator = new Negotiator({ headers: { accept: header.replace(PARAMETERS, '') } });
    return negotiator.mediaTypes(['text/html', 'text/plain']).join() === 'text/plain';
  },
});

/**
 * True for a client that gets a paste's bytes at its page's address. One that takes HTML at all
 * gets the page, since link previews accept anything.
 */
export function wantsBytes(userAgent?: string | null, accept?: string | null): boolean {
  if (isTerminalClient(userAgent)) return true;
  return accept ? (answers.get(accept) ?? answers.memo(accept)) : false;
}
