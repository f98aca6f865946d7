import pLimit from 'p-limit';
import { isErased } from '@/lib/pastes/state';
import { MIB } from '@/lib/shared/units/size';
import { BODIES_AT_ONCE } from './format';
import { checkCopy, copyBody, type Fault, needsBody, type Stored } from '@/lib/pastes/body/copies';
import { keepSums } from '@/lib/pastes/body/file-sums';
import type { BackupServices } from './services';

/** A step is one request to a running server, so it is kept short. */
const PASTES_PER_STEP = 200;
const BYTES_PER_STEP = 64 * MIB;

export interface Finding {
  key: string;
  store: 'home' | 'replica';
  /** `uncopied` is no damage: the replica is filled after a paste is made, and may be newer than it. */
  fault: Fault | 'uncopied';
  repaired: boolean;
}

export interface VerifyStep {
  checked: number;
  /** How many sound files were given the block checksums that they lacked. None in a dry run. */
  checksummed: number;
  findings: Finding[];
  /** Where the next step begins. Null after the last. */
  next: string | null;
}

async function verifyBody(
  services: BackupServices,
  paste: Stored,
  dryRun: boolean,
): Promise<{ findings: Finding[]; checksummed: boolean }> {
  const { db, blobs, stores, log } = services;
  const copies = [];
  for (const name of ['home', 'replica'] as const) {
    const store = stores[name];
    if (store) copies.push({ name, store, ...(await checkCopy(store, paste)) });
  }
  const sound = copies.find(({ fault }) => !fault);
  const checksummed = !dryRun && !!sound?.sums && (await keepSums(services, paste, sound.sums));

  const findings: Finding[] = [];
  for (const { name, store, fault } of copies) {
    if (!fault) continue;
    if (sound && !dryRun) {
      const replace = fault !== 'missing';
      await copyBody(sound.store, store, paste, { replace }).catch((error: unknown) => {
        log.error({ error }, 'A body could not be repaired');
      });
    }
    const repaired = !!sound && !dryRun && !(await checkCopy(store, paste)).fault;
    const uncopied = name === 'replica' && fault === 'missing' && sound;
    findings.push({
      key: paste.bodyKey,
      store: name,
      fault: uncopied ? 'uncopied' : fault,
      repaired,
    });
  }
  if (findings.length === 0) return { findings, checksummed };

  const [current] = await db.findPastes([paste.id]);
  if (current && needsBody(current)) return { findings, checksummed };
  // It ended meanwhile, and a repair must not put back what a sweep has erased.
  if (!dryRun && (!current || isErased(current))) await blobs.delete([paste.bodyKey]);
  return { findings: [], checksummed };
}

/** Checks the next bodies in each store, and mends a bad copy from a sound one. */
export async function verifyStep(
  services: BackupServices,
  { after, dryRun }: { after: string; dryRun: boolean },
): Promise<VerifyStep> {
  const page = await services.db.pastesAfter(after, PASTES_PER_STEP);
  let bytes = 0;
  const taken = page.filter(({ size }) => (bytes += size) - size < BYTES_PER_STEP);
  const stored = taken.filter(needsBody);
  const results = await pLimit(BODIES_AT_ONCE).map(stored, (paste) =>
    verifyBody(services, paste, dryRun),
  );
  return {
    checked: stored.length,
    checksummed: results.filter(({ checksummed }) => checksummed).length,
    findings: results.flatMap(({ findings }) => findings),
    next: taken.at(-1)?.id ?? null,
  };
}
