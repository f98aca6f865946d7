// One side of a comparison: its files, or what the visitor must give to get them.
import type { PasteMetadata } from '@/lib/shared/api/api-types';
import { canEncrypt, keyMatches } from '@/lib/shared/encryption/encryption';
import type { PasteFile } from '@/lib/shared/files/zip';
import { MAX_VIEWED_BYTES } from '@/lib/shared/pages/paste-view';
import { formatSize } from '@/lib/shared/units/size';
import { fetchJson, hasCode, nullIf, passwordHeaders, tokenHeaders } from '../../browser/api';
import { tokenOf } from '../../browser/my-pastes';
import { failureMessage } from '../failure-message';
import { readPaste, unpack } from '../sealed/read-paste';

export interface Side {
  paste: PasteMetadata;
  title: string | null;
  key: string | null;
  files: PasteFile[];
}

export interface Obstacle {
  needs: 'password' | 'key' | 'sign-in' | 'retry' | null;
  detail: string;
  /** Of a paste that needs its password: the id of its first version. */
  series?: string;
}

export interface Given {
  password: string | null;
  keys: string[];
}

const REFUSALS = {
  burn: 'This paste has a view limit, and comparing it would use a view. It has not been opened.',
  live: 'This paste is still being written. It can be compared once it is finished.',
  large: `This paste is over ${formatSize(MAX_VIEWED_BYTES)}, which is the most that can be compared.`,
  plainHttp: 'This paste is encrypted, and browsers decrypt only over HTTPS. Use pastewell diff.',
};

async function keyOf({ keyCheck = '' }: PasteMetadata, keys: string[]): Promise<string | null> {
  for (const key of keys) if (await keyMatches(key, keyCheck)) return key;
  return null;
}

function obstacleOf(error: unknown): Obstacle {
  if (hasCode(error, 'unauthenticated'))
    return { needs: 'sign-in', detail: 'Only members can read this paste.' };
  if (hasCode(error, 'forbidden'))
    return { needs: 'sign-in', detail: 'This paste is private, and only its owner can read it.' };
  const mayPass = hasCode(error, 'unavailable', 'pending', 'rate_limited');
  return { needs: mayPass ? 'retry' : null, detail: failureMessage(error) };
}

async function read(id: string, { password, keys }: Given): Promise<Side | Obstacle> {
  // With its token, a paste's maker can compare it while it waits for its scan.
  const token = tokenOf({ id }) ?? null;
  const asMaker = tokenHeaders(token);
  const describe = (headers = {}) =>
    fetchJson<PasteMetadata>(`/pastes/${id}`, { headers: { ...asMaker, ...headers } });
  const guarded = await describe();
  if (guarded.burn) return { needs: null, detail: REFUSALS.burn };
  if (guarded.live) return { needs: 'retry', detail: REFUSALS.live };
  if (guarded.encrypted && !canEncrypt()) return { needs: null, detail: REFUSALS.plainHttp };
  const key = guarded.encrypted ? await keyOf(guarded, keys) : null;
  if (guarded.encrypted && key === null)
    return { needs: 'key', detail: 'This paste is encrypted, and the link does not have its key.' };

  const asking = { needs: 'password', series: guarded.firstId ?? id } as const;
  if (guarded.passwordProtected && password === null)
    return { ...asking, detail: 'This paste needs its password.' };
  const paste = guarded.passwordProtected
    ? await describe(passwordHeaders(password)).catch(nullIf('wrong_password'))
    : guarded;
  if (!paste) return { ...asking, detail: 'That password is wrong. Try again.' };
  if (!paste.files && (paste.size ?? 0) > MAX_VIEWED_BYTES)
    return { needs: null, detail: REFUSALS.large };
  const given = { password: paste.passwordProtected ? password : null, key };
  const whole = await readPaste(paste, { ...given, asMaker: token ? asMaker : undefined });
  const { title, fileName = '', files, ...single } = whole;
  return {
    paste,
    title,
    key,
    files: files ? unpack(whole.bytes) : [{ ...single, name: fileName }],
  };
}

/** It never uses a view, and never rejects. */
export const openSide = (id: string, given: Given) => read(id, given).catch(obstacleOf);
