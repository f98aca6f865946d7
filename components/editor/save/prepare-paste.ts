import type { EditorState } from '@codemirror/state';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import type { ForkSource } from '@/lib/shared/pages/editor-settings';
import { encryptionOverhead, encryptPaste } from '@/lib/shared/encryption/encryption';
import { PastewellError } from '@/lib/shared/errors';
import { formatSize } from '@/lib/shared/units/size';
import { typedPassword } from '@/lib/shared/paste/typed-password';
import { passwordHeaders, unreachable } from '../../browser/api';
import { type Options, toTitle, wasPlain } from '../options';
import { randomId } from '../random-id';
import { contentsOf, sizeOf, untouchedOrigin } from '../text/contents';
import { automaticLanguage } from '../text/language';
import { type Prepared, sendAnonymously, sendWithProgress } from './send';

function detailsOf(state: EditorState, options: Options) {
  return {
    title: toTitle(options.title) || null,
    syntax: options.syntax || automaticLanguage(state, options.title),
    charset: untouchedOrigin(state)?.charset ?? 'utf-8',
  };
}

/** The bytes that count towards the limit. */
export function sizeToSend(state: EditorState, options: Options): number {
  const size = sizeOf(state);
  return options.encrypted && size > 0
    ? size + encryptionOverhead(detailsOf(state, options))
    : size;
}

function checkSize(size: number, limit: number): void {
  if (size === 0) {
    throw new PastewellError('empty_paste', 'There is no text yet. Type or paste some, then save.');
  }
  if (size > limit) {
    const detail = `The paste is ${formatSize(size - limit)} over the limit of ${formatSize(limit)}. Shorten it, or split it.`;
    throw new PastewellError('too_large', detail, { limit });
  }
}

/** A captive portal or a proxy may answer with a page of its own. */
function createdFrom(reply: string): CreatedPaste {
  try {
    const created = JSON.parse(reply) as CreatedPaste;
    if (created.deleteToken) return created;
  } catch {
    // Not JSON, so not ours.
  }
  throw unreachable();
}

export async function preparePaste(
  state: EditorState,
  options: Options,
  allowSecrets: boolean,
  { maxBytes, fork, anonymously }: { maxBytes: number; fork?: ForkSource; anonymously: boolean },
): Promise<Prepared> {
  checkSize(sizeToSend(state, options), maxBytes);
  const headers = {
    'Idempotency-Key': randomId(),
    ...passwordHeaders(typedPassword(options.password)),
  };

  const query = new URLSearchParams({ expires: options.expires, visibility: options.visibility });
  if (options.burn) query.set('burn', 'true');
  if (allowSecrets) query.set('allowSecrets', 'true');
  if (fork && wasPlain(fork)) query.set('forkOf', fork.id);

  const send = anonymously ? sendAnonymously : sendWithProgress;
  const prepared = (body: Uint8Array<ArrayBuffer>, key: string | null): Prepared => {
    const upload = { method: 'POST', url: `/api/v1/pastes?${query}`, headers, body } as const;
    return { key, send: (sending) => send(upload, sending).then(createdFrom) };
  };

  const details = detailsOf(state, options);
  const { bytes } = contentsOf(state);
  if (options.encrypted) {
    query.set('encrypted', 'true');
    const { key, envelope } = await encryptPaste({ ...details, bytes });
    return prepared(envelope, key);
  }
  query.set('syntax', details.syntax);
  query.set('charset', details.charset);
  if (details.title) query.set('title', details.title);
  return prepared(bytes, null);
}
