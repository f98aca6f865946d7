import pLimit from 'p-limit';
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

export async function openScanners({ config, counters, log }: AbuseServices): Promise<Scanners> {
  const {
    rulesDir,
    safeBrowsingKey,
    webRiskKey,
    linkChecksPerDay: perDay,
    ...settings
  } = config.scanning;
  const ownHosts = [config.siteUrl, config.contentUrl].map((url) => new URL(url).hostname);
  const take: Take = async (name, limit, windowMs) =>
    (await counters.add({ name, limit, windowMs }, '')).used <= limit;

  const outside: Scanners['outside'] = {};
  if (settings.clamd) outside.clamd = clamd({ address: settings.clamd });
  if (settings.virusTotal) outside.hash = virusTotal({ ...settings.virusTotal, take });
  if (safeBrowsingKey) outside.links = safeBrowsing({ key: safeBrowsingKey, perDay, take });
  if (webRiskKey) outside.links = webRisk({ key: webRiskKey, perDay, take });
  return {
    own: await createScanner({ rulesDir, log, ownHosts }),
    outside,
    inTurn: pLimit(BODIES_AT_ONCE),
  };
}
