import { z } from 'zod';
import { DAY, MINUTE } from '@/lib/shared/units/duration';
import { answerCache } from './answer-cache';
import { type OutsideScanner, outsideScanner, spend } from './outside-scanner';
import { threatTypes } from './safe-browsing-reply';
import { json, webService, type ServiceOptions } from './web-service';

/** Each link is a request, and requests are billed. */
const MAX_LINKS = 10;
const UNLISTED_MS = 5 * MINUTE;
const LISTS = ['MALWARE', 'SOCIAL_ENGINEERING', 'UNWANTED_SOFTWARE'];

const reply = z.union([
  z.object({ threat: z.object({ threatTypes, expireTime: z.string().default('') }) }),
  z.strictObject({ threat: z.undefined().optional() }),
]);

/** One link of each host comes before a second of any. */
function chosen(links: string[]): string[] {
  const firstOfHost = new Map(links.toReversed().map((link) => [new URL(link).host, link]));
  const firsts = new Set(firstOfHost.values());
  return [...new Set([...links.filter((link) => firsts.has(link)), ...links])].slice(0, MAX_LINKS);
}

/** Google's service for commercial sites. As with Safe Browsing, a bad link never confirms. */
export function webRisk(options: ServiceOptions): OutsideScanner {
  const { key, take, now = Date.now, perDay = 3000 } = options;
  const { baseUrl = 'https://webrisk.googleapis.com' } = options;
  const cache = answerCache<string[]>(now);
  const get = webService({
    headers: { 'x-goog-api-key': key },
    now,
    pay: () => spend(take, 'web-risk-day', perDay, DAY),
  });

  async function lookUp(link: string, signal: AbortSignal): Promise<string[]> {
    const url = new URL('/v1/uris:search', baseUrl);
    url.searchParams.set('uri', link);
    for (const list of LISTS) url.searchParams.append('threatTypes', list);
    const { threat } = await get(url, json(reply), signal);
    const types = threat?.threatTypes ?? [];
    cache.set(link, types, threat ? Date.parse(threat.expireTime) : now() + UNLISTED_MS);
    return types;
  }

  return outsideScanner('web-risk', options, async ({ links }, report, signal) => {
    const outcomes = await Promise.allSettled(
      chosen(links).map(async (link) => {
        const types = cache.get(link) ?? (await lookUp(link, signal));
        for (const type of types) report(type, 'suspicious');
      }),
    );
    const failed = outcomes.find((outcome) => outcome.status === 'rejected');
    if (failed) throw failed.reason;
  });
}
