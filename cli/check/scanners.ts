import { outsideScanners } from '@/lib/abuse/open-scanners';
import { CLAMD_MAX_BYTES } from '@/lib/abuse/scan/outside/clamd';
import type { OutsideScanner } from '@/lib/abuse/scan/outside/outside-scanner';
import { createScanner } from '@/lib/abuse/scan/scanner';
import type { Config } from '@/lib/infra/config/config';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import type { Outcome, Site, Trial } from './trial';

const SETTINGS: Record<string, string> = {
  clamd: 'CLAMD_ADDRESS',
  virustotal: 'VIRUSTOTAL_API_KEY',
  'safe-browsing': 'SAFE_BROWSING_API_KEY',
  'web-risk': 'WEB_RISK_API_KEY',
};

/** The sample is as large as clamd is ever sent, which shows whether its own limit is lower. */
async function tryOutside(
  { maxPasteBytes, maxFileBytes }: Config,
  scanner: OutsideScanner,
  signal: AbortSignal,
): Promise<Outcome> {
  const bytes = new Uint8Array(Math.min(CLAMD_MAX_BYTES, Math.max(maxPasteBytes, maxFileBytes)));
  const sample = { bytes, sha256: sha256Hex(bytes), links: ['https://example.com/'] };
  const answer = await scanner.check(sample, signal);
  if (answer.status === 'answered') return { note: 'It checked a sample.' };
  const message = `${answer.reason} Its setting is ${SETTINGS[scanner.name]}.`;
  return { note: '', [answer.status === 'over_quota' ? 'warnings' : 'problems']: [message] };
}

export function scanners({ config, log }: Site): Trial[] {
  const { rulesDir } = config.scanning;
  async function compileRules() {
    await (await createScanner({ rulesDir, log })).close();
    return { note: `The rules in ${rulesDir} compile.` };
  }
  // One request each is not counted against the site's quotas.
  const outside = Object.values(outsideScanners(config, async () => true));
  return [
    ...(rulesDir ? [{ name: 'Scan rules', run: compileRules }] : []),
    ...outside.map((scanner): Trial => ({
      name: scanner.name,
      run: (signal) => tryOutside(config, scanner, signal),
    })),
  ];
}
