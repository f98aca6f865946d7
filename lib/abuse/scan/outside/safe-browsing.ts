import { DAY } from '@/lib/shared/units/duration';
import { answerCache } from './answer-cache';
import { type OutsideScanner, outsideScanner, spend } from './outside-scanner';
import { parseReply } from './safe-browsing-reply';
import { webService, type ServiceOptions } from './web-service';

const MAX_LINKS = 50;
/** The links travel in the address, and servers refuse a long one. */
const MAX_QUERY_CHARS = 7000;

function* batches(links: string[]): Generator<string[]> {
  let batch: string[] = [];
  let length = 0;
  for (const link of links) {
    const more = new URLSearchParams({ urls: link }).toString().length + 1;
    if (batch.length === MAX_LINKS || (batch.length > 0 && length + more > MAX_QUERY_CHARS)) {
      yield batch;
      [batch, length] = [[], 0];
    }
    batch.push(link);
    length += more;
  }
  if (batch.length > 0) yield batch;
}

/** A threat may name a parent of the link's host or path, with or without a scheme. */
function covers(threat: string, link: string): boolean {
  const listed = threat.includes('://') ? threat : `http://${threat}`;
  if (!URL.canParse(listed)) return false;
  const [parent, child] = [new URL(listed), new URL(link)];
  return (
    `.${child.hostname}`.endsWith(`.${parent.hostname}`) &&
    child.pathname.startsWith(parent.pathname)
  );
}

/** Google Safe Browsing v5. A paste that holds a bad link may be warning of it, so none confirms. */
export function safeBrowsing(options: ServiceOptions): OutsideScanner {
  const { key, take, now = Date.now, perDay = 10_000 } = options;
  const { baseUrl = 'https://safebrowsing.googleapis.com' } = options;
  const cache = answerCache<string[]>(now);
  const get = webService({
    headers: { 'x-goog-api-key': key },
    now,
    pay: () => spend(take, 'safe-browsing-day', perDay, DAY),
  });

  return outsideScanner('safe-browsing', options, async ({ links }, report, signal) => {
    const unknown: string[] = [];
    for (const link of links) {
      const cached = cache.get(link);
      if (!cached) unknown.push(link);
      for (const type of cached ?? []) report(type, 'suspicious');
    }

    for (const batch of batches(unknown)) {
      const url = new URL('/v5/urls:search', baseUrl);
      for (const link of batch) url.searchParams.append('urls', link);
      const { threats, cacheMs } = await get(url, parseReply, signal);
      for (const type of threats.flatMap((threat) => threat.threatTypes))
        report(type, 'suspicious');

      // If it is not plain which link a threat is about, none of them may be remembered as clean.
      if (!threats.every((threat) => batch.some((link) => covers(threat.url, link)))) continue;
      const until = now() + cacheMs;
      for (const link of batch) {
        const own = threats.filter((threat) => covers(threat.url, link));
        cache.set(
          link,
          own.flatMap((threat) => threat.threatTypes),
          until,
        );
      }
    }
  });
}
