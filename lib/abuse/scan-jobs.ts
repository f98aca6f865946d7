// The jobs that scan a paste after it is saved, and act on what is found.
import type { OutboxEvent, Paste } from '@/lib/infra/db/database';
import type { FollowUp } from '@/lib/infra/db/queries/outbox';
import { allows, audienceOf } from '@/lib/pastes/audience';
import { contentsOf } from '@/lib/pastes/body/manifest';
import { bodyForWorker, bodyStart } from '@/lib/pastes/body/read';
import { spreadChanges } from '@/lib/pastes/spread-change';
import { isCurrent } from '@/lib/pastes/state';
import { DAY, MINUTE } from '@/lib/shared/units/duration';
import { MIB } from '@/lib/shared/units/size';
import { takeDownIfLive } from './rulings';
import { BOUNDS } from './scan/bounds';
import type { Answer } from './scan/outside/outside-scanner';
import type { Finding } from './scan/scan-result';
import { type Check, scannersOf } from './scanners';
import type { AbuseServices } from './services';

const BEHIND_AFTER_MS = 10 * MINUTE;
/** A service that stays down or over its quota must not fill the outbox. */
const GIVE_UP_AFTER_MS = 7 * DAY;
const CLAMD_BYTES = 24 * MIB;
/** A credential is what a protected paste is for, and no reason to show it to a moderator. */
const SECRET_SCANNERS = ['credentials', 'secretlint', 'entropy'];

async function scannable(services: AbuseServices, id: string): Promise<Paste | null> {
  const paste = await services.abuse.findOnPrimary(id);
  return paste && isCurrent(paste, services.now()) && !audienceOf(paste).encrypted ? paste : null;
}

const inFile = (findings: Finding[], at: number, count: number) =>
  count > 1 ? findings.map((finding) => ({ ...finding, file: at + 1 })) : findings;

/** Its files share the bounds on work, so a hundred of them take about twice as much as one can. */
function scanOwn(services: AbuseServices, paste: Paste, signal: AbortSignal) {
  const { own, inTurn } = scannersOf(services);
  return inTurn(async () => {
    const contents = contentsOf(paste);
    const [findings, links] = [[] as Finding[], new Set<string>()];
    for (const [at, content] of contents.entries()) {
      signal.throwIfAborted();
      const { bytes, gzipped } = await bodyForWorker(services, content, BOUNDS.inputBytes + 1);
      const share = Math.min(1, 1 / contents.length + content.size / paste.size);
      const result = await own.scan(bytes, { charset: content.charset, gzipped, share, signal });
      findings.push(...inFile(result.findings, at, contents.length));
      for (const link of result.links) if (links.size < BOUNDS.links) links.add(link);
    }
    return { findings, links: [...links] };
  });
}

const fingerprintOf = ({ scanner, rule, verdict }: Finding) => `${scanner} ${verdict} ${rule}`;

function detailsOf({ verdict, file, line, layers = [] }: Finding): string {
  const where = [
    file && `in file ${file}`,
    line && `on line ${line}`,
    layers.length > 0 && `inside ${layers.join(', then ')}`,
  ];
  return [verdict === 'confirmed' ? 'Confirmed' : 'Suspected', ...where].filter(Boolean).join(' ');
}

/** A confirmed finding takes the paste down, unless a moderator has dismissed it or restored the paste. */
async function actOn(services: AbuseServices, paste: Paste, all: Finding[]): Promise<void> {
  const { db } = services;
  const findings = all.filter(
    ({ scanner }) => allows(paste).openedByLink || !SECRET_SCANNERS.includes(scanner),
  );
  if (findings.length === 0) return;
  const reports = findings.map((finding) => ({
    fingerprint: fingerprintOf(finding),
    source: finding.scanner,
    reason: finding.rule,
    details: detailsOf(finding),
  }));
  await db.insertReports(paste.id, reports, new Date(services.now()));

  const confirmed = findings.filter(({ verdict }) => verdict === 'confirmed').map(fingerprintOf);
  const standing = confirmed.length > 0 && (await db.findOpenReport(paste.id, confirmed));
  if (!standing || (await db.wasEverRestored(paste.id))) return;
  const reason = `Found by the ${standing.source} scanner: ${standing.reason}`;
  await takeDownIfLive(services, '(scanner)', paste.id, reason);
}

/** The job behind `paste.created`. Outside services get events of their own, so none delays it. */
export async function scanNewPaste(
  services: AbuseServices,
  { subjectId }: OutboxEvent,
  signal: AbortSignal,
): Promise<void> {
  const { db } = services;
  const paste = await scannable(services, subjectId);
  if (!paste) return;
  const { findings, links } = await scanOwn(services, paste, signal);
  await actOn(services, paste, findings);
  if (paste.held)
    await db
      .releaseHold(paste.id, new Date(services.now()))
      .finally(() => spreadChanges(services, [paste.id]));

  // clamd is the operator's own, while the others are strangers.
  const { sentToOutsideScanners: mayBeSent } = allows(paste);
  const wanted = { clamd: true, hash: mayBeSent, links: mayBeSent && links.length > 0 };
  const checks = (Object.keys(scannersOf(services).outside) as Check[]).filter(
    (check) => wanted[check],
  );
  if (checks.length === 0) return;
  await db.insertEvents(
    checks.map((check) => `check.${check}` as const),
    [paste.id],
    new Date(services.now()),
  );
}

/** The job behind `paste.rescan`. The list of blocked hashes may have grown too. */
export async function rescanPaste(
  services: AbuseServices,
  { subjectId }: OutboxEvent,
  signal: AbortSignal,
): Promise<void> {
  const paste = await scannable(services, subjectId);
  if (!paste) return;
  const { findings } = await scanOwn(services, paste, signal);
  const hashes = new Set([paste, ...contentsOf(paste)].map(({ sha256 }) => sha256 ?? ''));
  const listings = await Promise.all(
    [...hashes].map((hash) => services.screening.listingsOf(hash)),
  );
  if (listings.flat().includes('hash'))
    findings.unshift({ scanner: 'blocklist', rule: 'A blocked hash', verdict: 'confirmed' });
  await actOn(services, paste, findings);
}

/** The job behind one outside service. While that fails the paste stays up, and is asked about later. */
export function checkWith(check: Check) {
  return async (
    services: AbuseServices,
    event: OutboxEvent,
    signal: AbortSignal,
  ): Promise<FollowUp | void> => {
    const scanner = scannersOf(services).outside[check];
    const paste = scanner && (await scannable(services, event.subjectId));
    if (!scanner || !paste) return;
    const subject = {
      bytes:
        check === 'clamd'
          ? await bodyStart(services, paste, CLAMD_BYTES, { uncached: true })
          : new Uint8Array(),
      links: check === 'links' ? (await scanOwn(services, paste, signal)).links : [],
    };
    // clamd looks inside a ZIP by itself, but a hash is known only for each file.
    const contents = check === 'hash' ? contentsOf(paste) : [paste];
    let answer: Answer = { status: 'answered', findings: [] };
    for (const [at, { sha256 }] of contents.entries()) {
      answer = await scanner.check({ ...subject, sha256: sha256 ?? '' }, signal);
      await actOn(services, paste, inFile(answer.findings, at, contents.length));
      if (answer.status !== 'answered') break;
    }
    if (answer.status === 'answered') return;

    const ageMs = services.now() - event.createdAt.getTime();
    const level = answer.status === 'over_quota' ? 'debug' : 'warn';
    services.log[level](
      { scanner: scanner.name, reason: answer.reason },
      'An outside scanner gave no answer',
    );
    if (ageMs < GIVE_UP_AFTER_MS)
      return { topic: `check.${check}`, afterMs: Math.max(answer.retryAfterMs, ageMs / 4) };
  };
}

export async function noteScanLag(services: AbuseServices): Promise<void> {
  const behind = await services.db.anyEventOlder(
    'paste.created',
    new Date(services.now() - BEHIND_AFTER_MS),
  );
  if (behind && !services.screening.scansBehind)
    services.log.error('Scanning is over 10 minutes behind, so anonymous pastes are held');
  services.screening.scansBehind = behind;
}
