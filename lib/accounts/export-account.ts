import { makeZip } from 'client-zip';
import { toWebStream } from '@/lib/infra/byte-streams';
import type { Paste, User } from '@/lib/infra/db/database';
import { pasteRef } from '@/lib/infra/log-safety';
import type { Services } from '@/lib/infra/services';
import { isEncrypted } from '@/lib/pastes/audience';
import { streamBodyUncached } from '@/lib/pastes/body';
import { goneReason } from '@/lib/pastes/lifecycle';
import { describePaste } from '@/lib/pastes/metadata';
import { everyPasteOf } from '@/lib/pastes/owned-pastes';
import { downloadName } from '@/lib/shared/download-name';
import { listTokens } from './api-tokens';
import { describeAccount } from './own-account';

/** At four bytes each, with the id, this stays within the 255 bytes that file systems allow. */
const MAX_NAME_CHARACTERS = 58;

const BURN_PASTE = 'A burn paste has one reader, so its text is not exported.';
const UNREADABLE = 'Its body could not be read. Export again, or tell the operator.';

/** The id keeps apart pastes of one title, and the end of a long title keeps its extension. */
function entryName(paste: Paste): string {
  if (isEncrypted(paste)) return `pastes/${paste.id}.pwe`;
  const name = [...downloadName(paste).replaceAll('"', '_')].slice(-MAX_NAME_CHARACTERS).join('');
  return `pastes/${paste.title === null ? name : `${paste.id}-${name}`}`;
}

/** A second pass over the rows, since holding them all would take memory without bound. */
async function* manifest(services: Services, user: User, before: number, unreadable: Set<string>) {
  for await (const paste of everyPasteOf(services, user.id)) {
    if (paste.createdAt.getTime() > before) continue;
    const omitted = paste.burn ? BURN_PASTE : unreadable.has(paste.id) ? UNREADABLE : null;
    const line = {
      ...describePaste(services.config, paste, false),
      ...(omitted ? { omitted } : { file: entryName(paste) }),
    };
    yield Buffer.from(`${JSON.stringify(line)}\n`);
  }
}

async function* entries(services: Services, user: User, signal: AbortSignal) {
  const started = services.now();
  const account = {
    ...(await describeAccount(services, user)),
    tokens: await listTokens(services, user),
  };
  yield { name: 'account.json', input: `${JSON.stringify(account, null, 2)}\n` };

  const unreadable = new Set<string>();
  for await (const paste of everyPasteOf(services, user.id)) {
    signal.throwIfAborted();
    if (paste.burn || goneReason(paste, services.now())) continue;
    const body = await streamBodyUncached(services, paste).catch((error: unknown) => {
      services.log.error({ paste: pasteRef(paste.id), error }, 'A paste was left out of an export');
      unreadable.add(paste.id);
    });
    if (!body) continue;
    // A download that is given up leaves this generator waiting here for good.
    const release = () => body.destroy();
    signal.addEventListener('abort', release);
    yield { name: entryName(paste), input: toWebStream(body), lastModified: paste.createdAt };
    signal.removeEventListener('abort', release);
  }
  yield { name: 'pastes.jsonl', input: manifest(services, user, started, unreadable) };
}

/** Everything that an account holds, as a ZIP that is made as it is read. */
export function exportAccount(
  services: Services,
  user: User,
  signal: AbortSignal,
): ReadableStream<Uint8Array> {
  return makeZip(entries(services, user, signal));
}
