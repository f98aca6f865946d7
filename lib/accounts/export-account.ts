import { Readable } from 'node:stream';
import { type Chunks, through } from '@/lib/infra/async/byte-streams';
import type { Paste, User } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { refusalOf } from '@/lib/pastes/access';
import { audienceOf } from '@/lib/pastes/audience';
import { checkAhead, streamBody } from '@/lib/pastes/body/read';
import { describePaste, makerFacts } from '@/lib/pastes/metadata';
import { everyPasteOf } from '@/lib/pastes/owned-pastes';
import { everyRequestOf } from '@/lib/pastes/requests/links';
import { downloadName } from '@/lib/shared/paste/download-name';
import { listTokens } from './api-tokens';
import { describeAccount } from './own-account';
import type { AccountServices } from './services';
import { type ZipEntry, zipOf } from './zip';

/** At four bytes each, with the id, this stays within the 255 bytes that file systems allow. */
const MAX_NAME_CHARACTERS = 58;

const BURN_PASTE = 'It has a view limit, as a burn paste does, so its text is not exported.';
const UNREADABLE = 'Its body could not be read. Export again, or tell the operator.';
const INCOMPLETE =
  'Its body could not be read to the end, so its file has only the start. Export again, or tell the operator.';

/** The id keeps apart pastes of one name, and the end of a long name keeps its extension. */
function entryName(paste: Paste): string {
  if (audienceOf(paste).encrypted) return `pastes/${paste.id}.pwe`;
  // Windows takes no name that has a quote in it or ends in a dot.
  const safe = downloadName({ ...paste, isZip: paste.manifest !== null }).replace(/"|\.$/g, '_');
  const name = [...safe].slice(-MAX_NAME_CHARACTERS).join('');
  return `pastes/${name.startsWith(paste.id) ? name : `${paste.id}-${name}`}`;
}

/** By id, each paste that the export met: why it has no whole file, or null if it has one. */
type Omissions = Map<string, string | null>;

/** A second pass over the rows, since holding them all would take far more memory than their ids. */
async function* manifest(services: AccountServices, user: User, omissions: Omissions) {
  for await (const paste of everyPasteOf(services, user.id)) {
    const omitted = omissions.get(paste.id);
    if (omitted === undefined) continue;
    const line = {
      ...describePaste(services.config, paste, false),
      ...makerFacts(paste),
      ...(paste.seriesId !== null && { seriesId: paste.seriesId }),
      ...(omitted ? { omitted } : { file: entryName(paste) }),
    };
    yield Buffer.from(`${JSON.stringify(line)}\n`);
  }
}

/** For a person, who would not look in the manifest. */
async function* notice(services: AccountServices, user: User, omissions: Omissions) {
  yield Buffer.from('These pastes are not in this export, or not whole.\n');
  const untold = new Map([...omissions].filter(([, omitted]) => omitted));
  const tell = (name: string, omitted: string | null) => Buffer.from(`\n${name}\n  ${omitted}\n`);
  for await (const paste of everyPasteOf(services, user.id)) {
    const omitted = untold.get(paste.id);
    if (omitted) yield tell(entryName(paste), omitted);
    untold.delete(paste.id);
  }
  // These have ended since the export met them.
  for (const [id, omitted] of untold) yield tell(`pastes/${id}`, omitted);
}

function logOmission({ log }: AccountServices, paste: Paste, error: unknown): null {
  log.error({ paste: pasteRef(paste.id), error }, 'A paste was left out of an export');
  return null;
}

/** An entry cannot be taken back, so a file is read twice. A long silence would end the download. */
async function soundBody(services: AccountServices, paste: Paste): Promise<Chunks> {
  await checkAhead(services, paste, services.config.downloadTimeoutMs / 2);
  return streamBody(services, paste, { uncached: true });
}

/** Ends where the body fails, which would otherwise fail the whole export. */
function untilFault(body: Chunks, onFault: (error: unknown) => void): Chunks {
  return through(body, async function* (chunks) {
    try {
      yield* chunks;
    } catch (error) {
      onFault(error);
    }
  });
}

async function* entries(services: AccountServices, user: User): AsyncIterable<ZipEntry> {
  const account = {
    ...(await describeAccount(services, user)),
    tokens: await listTokens(services, user),
    requests: await everyRequestOf(services, user),
  };
  yield { name: 'account.json', input: `${JSON.stringify(account, null, 2)}\n` };

  const omissions: Omissions = new Map();
  for await (const paste of everyPasteOf(services, user.id)) {
    const refusal = refusalOf(services, paste, {
      want: 'export',
      caller: { kind: 'user', user, token: null },
    });
    if (refusal && refusal.code !== 'reveal_required') continue;
    const body = refusal
      ? null
      : await soundBody(services, paste).catch((error) => logOmission(services, paste, error));
    omissions.set(paste.id, body ? null : refusal ? BURN_PASTE : UNREADABLE);
    if (!body) continue;
    const input = untilFault(body, (error) => {
      logOmission(services, paste, error);
      omissions.set(paste.id, INCOMPLETE);
    });
    try {
      yield { name: entryName(paste), input, date: paste.createdAt };
    } finally {
      // A download that is given up ends here, with the body part read.
      input.destroy();
    }
  }
  yield { name: 'pastes.jsonl', input: Readable.from(manifest(services, user, omissions)) };
  if ([...omissions.values()].some(Boolean))
    yield { name: 'LEFT-OUT.txt', input: Readable.from(notice(services, user, omissions)) };
}

/** Everything that an account holds, as a ZIP that is made as it is read. */
export function exportAccount(services: AccountServices, user: User): ReadableStream<Uint8Array> {
  return zipOf(entries(services, user));
}
