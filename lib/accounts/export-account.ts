import { Readable } from 'node:stream';
import type { Paste, User } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { refusalOf } from '@/lib/pastes/access';
import { audienceOf } from '@/lib/pastes/audience';
import { streamBody } from '@/lib/pastes/body/read';
import { describePaste } from '@/lib/pastes/metadata';
import { everyPasteOf } from '@/lib/pastes/owned-pastes';
import { downloadName } from '@/lib/shared/paste/download-name';
import { listTokens } from './api-tokens';
import { describeAccount } from './own-account';
import type { AccountServices } from './services';
import { type ZipEntry, zipOf } from './zip';

/** At four bytes each, with the id, this stays within the 255 bytes that file systems allow. */
const MAX_NAME_CHARACTERS = 58;

const BURN_PASTE = 'A burn paste has one reader, so its text is not exported.';
const UNREADABLE = 'Its body could not be read. Export again, or tell the operator.';

/** The id keeps apart pastes of one title, and the end of a long title keeps its extension. */
function entryName(paste: Paste): string {
  if (audienceOf(paste).encrypted) return `pastes/${paste.id}.pwe`;
  // Windows takes no name that has a quote in it or ends in a dot.
  const safe = downloadName(paste).replace(/"|\.$/g, '_');
  const name = [...safe].slice(-MAX_NAME_CHARACTERS).join('');
  return `pastes/${name.startsWith(paste.id) ? name : `${paste.id}-${name}`}`;
}

/** By id, each paste that the export met: why it has no file, or null if it has one. */
type Omissions = Map<string, string | null>;

/** A second pass over the rows, since holding them all would take far more memory than their ids. */
async function* manifest(services: AccountServices, user: User, omissions: Omissions) {
  for await (const paste of everyPasteOf(services, user.id)) {
    const omitted = omissions.get(paste.id);
    if (omitted === undefined) continue;
    const line = {
      ...describePaste(services.config, paste, false),
      ...(omitted ? { omitted } : { file: entryName(paste) }),
    };
    yield Buffer.from(`${JSON.stringify(line)}\n`);
  }
}

function bodyOrNull(services: AccountServices, paste: Paste) {
  return streamBody(services, paste, { uncached: true }).catch((error: unknown) => {
    services.log.error({ paste: pasteRef(paste.id), error }, 'A paste was left out of an export');
    return null;
  });
}

async function* entries(services: AccountServices, user: User): AsyncIterable<ZipEntry> {
  const account = {
    ...(await describeAccount(services, user)),
    tokens: await listTokens(services, user),
  };
  yield { name: 'account.json', input: `${JSON.stringify(account, null, 2)}\n` };

  const omissions: Omissions = new Map();
  for await (const paste of everyPasteOf(services, user.id)) {
    const refusal = refusalOf(services, paste, {
      want: 'export',
      caller: { kind: 'user', user, token: null },
    });
    if (refusal && refusal.code !== 'reveal_required') continue;
    const body = refusal ? null : await bodyOrNull(services, paste);
    omissions.set(paste.id, body ? null : refusal ? BURN_PASTE : UNREADABLE);
    if (!body) continue;
    try {
      yield { name: entryName(paste), input: body, date: paste.createdAt };
    } finally {
      // A download that is given up ends here, with the body part read.
      body.destroy();
    }
  }
  yield { name: 'pastes.jsonl', input: Readable.from(manifest(services, user, omissions)) };
}

/** Everything that an account holds, as a ZIP that is made as it is read. */
export function exportAccount(services: AccountServices, user: User): ReadableStream<Uint8Array> {
  return zipOf(entries(services, user));
}
