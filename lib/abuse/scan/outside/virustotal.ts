import { z } from 'zod';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { answerCache } from './answer-cache';
import { type OutsideScanner, outsideScanner, spend } from './outside-scanner';
import { json, webService, type ServiceOptions } from './web-service';

/** One engine alone objects to many a harmless file. */
const SUSPICIOUS_ENGINES = 2;
const CONFIRMING_ENGINES = 10;

const maliciousCount = z.union([
  z
    .object({
      data: z.object({
        attributes: z.object({ last_analysis_stats: z.object({ malicious: z.number() }) }),
      }),
    })
    .transform(({ data }) => data.attributes.last_analysis_stats.malicious),
  z.object({ error: z.object({ code: z.literal('NotFoundError') }) }).transform(() => 0),
]);

export interface VirusTotalOptions extends ServiceOptions {
  perMinute?: number;
}

/** Looks up hashes and never uploads. The default quotas are those of a free key. */
export function virusTotal(options: VirusTotalOptions): OutsideScanner {
  const { key, take, now = Date.now, baseUrl = 'https://www.virustotal.com' } = options;
  const { perMinute = 4, perDay = 500 } = options;
  const cache = answerCache<number>(now);
  const get = webService({
    headers: { 'x-apikey': key },
    now,
    alsoAnswers: 404,
    async pay() {
      await spend(take, 'virustotal-minute', perMinute, MINUTE);
      await spend(take, 'virustotal-day', perDay, DAY);
    },
  });

  return outsideScanner('virustotal', options, async ({ sha256 }, report, signal) => {
    let engines = cache.get(sha256);
    if (engines === undefined) {
      const url = new URL(`/api/v3/files/${encodeURIComponent(sha256)}`, baseUrl);
      engines = await get(url, json(maliciousCount), signal);
      cache.set(sha256, engines, now() + HOUR);
    }
    if (engines < SUSPICIOUS_ENGINES) return;
    report(`${engines} engines`, engines >= CONFIRMING_ENGINES ? 'confirmed' : 'suspicious');
  });
}
