// The jobs that scan a paste after it is saved, and act on what is found.
import type { OutboxEvent, Paste } from '@/lib/infra/db/database';
import type { FollowUp } from '@/lib/infra/db/queries/outbox';
import { allows, audienceOf } from '@/lib/pastes/audience';
import { contentsOf } from '@/lib/pastes/body/manifest';
import { bodyForWorker, bodyStart } from '@/lib/pastes/body/read';
import { spreadChanges } from '@/lib/pastes/spread-change';
import { isCurrent } from '@/lib/pastes/state';
import { DAY, HOUR, MINUTE } from '@/lib/shared/units/duration';
import { blocklistFindings } from './blocklist';
import { fingerprintOf, reportsFrom } from './findings';
import { takeDownIfActive } from './rulings';
import { BOUNDS } from './scan/bounds';
import type { OutsideScanner } from './scan/outside/outside-scanner';
import type { Finding } from './scan/scan-result';
import { type Check, scannersOf } from './scanners';
import { CLAMD_MAX_BYTES } from './scan/outside/clamd';
import type { AbuseServices } from './services';

const BEHIND_AFTER_MS = 10 * MINUTE;
/** A service that stays down or over its quota must not fill the outbox. */
const GIVE_UP_AFTER_MS = 7 * DAY;
/** A retry starts from the first file, which costs no quota while its answer is remembered. */
const ANSWERS_KEPT_MS = HOUR;
/** A credential is what a protected paste is for, and no reason to show it to a moderator. */
const SECRET_SCANNERS = ['credentials', 'entropy'];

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

/** A confirmed finding takes the paste down, unless a moderator has dismissed it or restored the paste. */
async function actOn(services: AbuseServices, paste: Paste, all: Finding[]): Promise<void> {
  const { db } = services;
  const findings = all.filter(
    ({ scanner }) => allows(paste).openedByLink || !SECRET_SCANNERS.includes(scanner),
  );
  if (findings.length === 0) return;
  await db.insertReports(paste.id, reportsFrom(findings), new Date(services.now()));

  const confirmed = findings.filter(({ verdict }) => verdict === 'confirmed').map(fingerprintOf);
  const standing = confirmed.length > 0 && (await db.findOpenReport(paste.id, confirmed));
  if (!standing || (await db.wasEverRestored(paste.id))) return;
  const reason = `Found by the ${standing.source} scanner: ${standing.reason}`;
  await takeDownIfActive(services, '(scanner)', paste.id, reason);
}

/**
 * The job behind `paste.created`, which a live paste also gets as it grows. Outside services get
 * events of their own, so none delays it.
 */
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
  const wanted = {
    clamd: true,
    hash: mayBeSent && paste.sha256 !== null,
    links: mayBeSent && links.length > 0,
  };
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
  await actOn(services, paste, [...(await blocklistFindings(services, paste)), ...findings]);
}

/** Part of the job behind `paste.sealed`. Any other paste's hash is checked before it is saved. */
export async function checkSealedHash(services: AbuseServices, { subjectId }: OutboxEvent) {
  const paste = await scannable(services, subjectId);
  if (paste) await actOn(services, paste, await blocklistFindings(services, paste));
}

/**
 * Links are asked about together, and bytes or hashes file by file, until one gets no answer. What
 * was found is acted on even if the job runs out of time, so that slow files cannot hide a bad one.
 */
async function ask(
  services: AbuseServices,
  [check, scanner]: [Check, OutsideScanner],
  paste: Paste,
  signal: AbortSignal,
) {
  const links = check === 'links' ? (await scanOwn(services, paste, signal)).links : [];
  const contents = check === 'links' ? [paste] : contentsOf(paste);
  const findings: Finding[] = [];
  try {
    for (const [at, content] of contents.entries()) {
      if (content.size === 0) continue;
      const bytes =
        check === 'clamd'
          ? await bodyStart(services, content, CLAMD_MAX_BYTES, { uncached: true })
          : new Uint8Array();
      const answer = await scanner.check({ sha256: content.sha256 ?? '', bytes, links }, signal);
      findings.push(...inFile(answer.findings, at, contents.length));
      if (answer.status !== 'answered') return { failure: answer, isPartWay: at > 0 };
    }
    return {};
  } finally {
    await actOn(services, paste, findings);
  }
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
    const { failure, isPartWay } = await ask(services, [check, scanner], paste, signal);
    if (!failure) return;

    const ageMs = services.now() - event.createdAt.getTime();
    const level = failure.status === 'over_quota' ? 'debug' : 'warn';
    services.log[level](
      { scanner: scanner.name, reason: failure.reason },
      'An outside scanner gave no answer',
    );
    const backOffMs = isPartWay && ageMs < ANSWERS_KEPT_MS ? 0 : ageMs / 4;
    if (ageMs < GIVE_UP_AFTER_MS)
      return { topic: `check.${check}`, afterMs: Math.max(failure.retryAfterMs, backOffMs) };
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
