import type { EditorState } from '@codemirror/state';
import type { OpenRequest } from '@/lib/shared/api/requests';
import type { ForkSource } from '@/lib/shared/pages/editor-settings';
import { encryptionOverhead, encryptPaste } from '@/lib/shared/encryption/encryption';
import { PastewellError } from '@/lib/shared/errors';
import { formatSize } from '@/lib/shared/units/size';
import { typedPassword } from '@/lib/shared/paste/typed-password';
import { requireViews } from '@/lib/shared/paste/typed-views';
import { passwordHeaders, tokenHeaders, unreachable } from '../../browser/api';
import { isText, type Written, writtenSize } from '../files/written';
import { editTokenOf } from '../fork/fork';
import { type Options, toTitle, wasPlain } from '../options';
import { randomId } from '../random-id';
import { contentsOf, untouchedOrigin } from '../text/contents';
import { automaticLanguage } from '../text/language';
import { filesAsJson, filesToSeal } from './pack-files';
import { saveWords } from './save-words';
import { type Created, type Prepared, sendAnonymously, sendWithProgress } from './send';

function detailsOf(state: EditorState, options: Options) {
  return {
    title: toTitle(options.title) || null,
    syntax: options.syntax || automaticLanguage(state, options.title),
    charset: untouchedOrigin(state)?.charset ?? 'utf-8',
  };
}

/** The bytes that count towards the limit. Encrypting several files adds a little for each. */
export function sizeToSend(written: Written, options: Options): number {
  const size = writtenSize(written);
  return options.encrypted && size > 0 && isText(written)
    ? size + encryptionOverhead(detailsOf(written, options))
    : size;
}

function checkSize(size: number, terms: Terms): void {
  const limit = terms.maxBytes;
  if (size === 0) {
    const detail = `There is no text yet. Type or paste some, then ${saveWords(terms).verb}.`;
    throw new PastewellError('empty_paste', detail);
  }
  if (size > limit) {
    const detail = `The paste is ${formatSize(size - limit)} over the limit of ${formatSize(limit)}. ${saveWords(terms).ifTooLarge}`;
    throw new PastewellError('too_large', detail, { limit });
  }
}

/** A captive portal or a proxy may answer with a page of its own. */
function createdFrom(reply: string): Created {
  try {
    const created = JSON.parse(reply) as Created;
    if (created.deleteToken) return created;
  } catch {
    // Not JSON, so not ours.
  }
  throw unreachable();
}

interface Terms {
  maxBytes: number;
  request?: OpenRequest;
  fork?: ForkSource;
  /** The version that an edit replaces, if that is no longer the one that it began with. */
  replaces?: string;
  anonymously: boolean;
  allowSecrets: boolean;
}

/** A new version takes its audience from the others, and a request link has its own. */
function audienceOf(options: Options, { request, fork, replaces }: Terms) {
  if (request) return { query: new URLSearchParams({ expires: options.expires }), headers: {} };
  if (fork?.editing) {
    const query = new URLSearchParams({ revises: replaces ?? fork.editing.latestId });
    return { query, headers: tokenHeaders(editTokenOf(fork)) };
  }
  const query = new URLSearchParams({ expires: options.expires, visibility: options.visibility });
  if (options.burn) query.set('maxViews', String(requireViews(options.maxViews)));
  if (fork && (wasPlain(fork) || fork.visibility === 'public')) query.set('forkOf', fork.id);
  return { query, headers: passwordHeaders(typedPassword(options.password)) };
}

export async function preparePaste(written: Written, options: Options, terms: Terms) {
  const size = sizeToSend(written, options);
  checkSize(size, terms);
  const { query, headers: guards } = audienceOf(options, terms);
  const headers = { ...guards, 'Idempotency-Key': randomId() };
  if (terms.allowSecrets && !terms.request) query.set('allowSecrets', 'true');

  const path = terms.request ? `/api/v1/requests/${terms.request.id}/pastes` : '/api/v1/pastes';
  const send = terms.anonymously ? sendAnonymously : sendWithProgress;
  function prepared(body: Blob | Uint8Array<ArrayBuffer>, key: string | null): Prepared {
    const url = `${path}${body instanceof Blob ? '/json' : ''}?${query}`;
    const upload = { method: 'POST', url, headers, body } as const;
    return { key, size, send: (sending) => send(upload, sending).then(createdFrom) };
  }

  const title = toTitle(options.title) || null;
  if (options.encrypted) {
    query.set('encrypted', 'true');
    const opened = isText(written)
      ? { ...detailsOf(written, options), bytes: contentsOf(written).bytes }
      : { title, ...filesToSeal(written) };
    const { key, envelope } = await encryptPaste(opened, terms.fork?.editing?.key ?? undefined);
    checkSize(envelope.length, terms);
    return prepared(envelope, key);
  }
  if (title) query.set('title', title);
  if (!isText(written)) return prepared(await filesAsJson(written), null);
  const { syntax, charset } = detailsOf(written, options);
  query.set('syntax', syntax);
  query.set('charset', charset);
  return prepared(contentsOf(written).bytes, null);
}
