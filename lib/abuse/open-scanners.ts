import pLimit from 'p-limit';
import type { Config } from '@/lib/infra/config/config';
import { clamd } from './scan/outside/clamd';
import type { Take } from './scan/outside/outside-scanner';
import { safeBrowsing } from './scan/outside/safe-browsing';
import { virusTotal } from './scan/outside/virustotal';
import { webRisk } from './scan/outside/web-risk';
import { createScanner } from './scan/scanner';
import type { Scanners } from './scanners';
import type { AbuseServices } from './services';

/** One is scanned while the next few are fetched. */
const BODIES_AT_ONCE = 4;

export function outsideScanners({ scanning }: Config, take: Take): Scanners['outside'] {
  const { safeBrowsingKey, webRiskKey, linkChecksPerDay: perDay } = scanning;
  const outside: Scanners['outside'] = {};
  if (scanning.clamd) outside.clamd = clamd({ address: scanning.clamd });
  if (scanning.virusTotal) outside.hash = virusTotal({ ...scanning.virusTotal, take });
  if (safeBrowsingKey) outside.links = safeBrowsing({ key: safeBrowsingKey, perDay, take });
  if (webRiskKey) outside.links = webRisk({ key: webRiskKey, perDay, take });
  return outside;
}

export async function openScanners({ config, counters, log }: AbuseServices): Promise<Scanners> {
  const ownHosts = [config.siteUrl, config.contentUrl].map((url) => new URL(url).hostname);
  const take: Take = async (name, limit, windowMs) =>
    (await counters.add({ name, limit, windowMs }, '')).used <= limit;
  return {
    own: await createScanner({ rulesDir: config.scanning.rulesDir, log, ownHosts }),
    outside: outsideScanners(config, take),
    inTurn: pLimit(BODIES_AT_ONCE),
  };
}
