import type { EditorState } from '@codemirror/state';
import type { ForkSource } from '@/lib/shared/editor-settings';
import { encryptionOverhead, encryptPaste } from '@/lib/shared/encryption';
import { PastewellError } from '@/lib/shared/errors';
import { encodePasswordHeader, PASSWORD_HEADER } from '@/lib/shared/password-header';
import { formatSize } from '@/lib/shared/size';
import { typedPassword } from '@/lib/shared/typed-password';
import { type Options, toTitle } from '../options';
import { randomId } from '../random-id';
import { contentsOf, sizeOf, untouchedOrigin } from '../text/contents';
import { automaticLanguage } from '../text/language';

/** A request that can be sent any number of times, and makes one paste. */
export interface PreparedPaste {
  query: URLSearchParams;
  headers: Record<string, string>;
  body: Uint8Array<ArrayBuffer>;
  /** The encryption key, which goes into the link and is never sent. */
  key: string | null;
}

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

export async function preparePaste(
  state: EditorState,
  options: Options,
  { maxBytes, fork }: { maxBytes: number; fork?: ForkSource },
): Promise<PreparedPaste> {
  checkSize(sizeToSend(state, options), maxBytes);
  const password = typedPassword(options.password);
  const headers = {
    'Idempotency-Key': randomId(),
    ...(password !== null && { [PASSWORD_HEADER]: encodePasswordHeader(password) }),
  };

  const query = new URLSearchParams({ expires: options.expires, visibility: options.visibility });
  if (options.burn) query.set('burn', 'true');
  if (fork && !fork.encrypted && !fork.wasProtected) query.set('forkOf', fork.id);

  const details = detailsOf(state, options);
  const { bytes } = contentsOf(state);
  if (options.encrypted) {
    query.set('encrypted', 'true');
    const { key, envelope } = await encryptPaste({ ...details, bytes });
    return { query, headers, body: envelope, key };
  }
  query.set('syntax', details.syntax);
  if (details.title) query.set('title', details.title);
  return { query, headers, body: bytes, key: null };
}
