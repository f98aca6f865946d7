import { createHash, randomUUID } from 'node:crypto';
import type { CreatedPaste, PasteMetadata, ReservedUpload } from '@/lib/shared/api/api-types';
import { Failure } from '../failure';
import { isRefusal } from './refusal';
import { send } from './retry';
import { jsonBody, passwordHeader, type Site, tokenHeader } from './site';

export interface NewPaste {
  content: Uint8Array | { name: string; bytes: Buffer; syntax?: string }[];
  /** By the API's names. Those that are empty or false are not sent. */
  options: Record<string, string | number | boolean | null | undefined>;
  password: string | null;
  /** An upload can be neither several files nor a new version. */
  mayBeUpload: boolean;
  /** For a new version. */
  deleteToken?: string;
}

const NOT_FOR_UPLOADS = Object.entries({
  maxViews: '--max-views',
  burn: '--burn',
  encrypted: '--encrypt',
});

export function chosenOptions({ options }: Pick<NewPaste, 'options'>): Record<string, string> {
  const chosen = Object.entries(options).filter(([, value]) => value);
  return Object.fromEntries(chosen.map(([name, value]) => [name, String(value)]));
}

async function uploadFile(site: Site, bytes: Uint8Array, paste: NewPaste): Promise<CreatedPaste> {
  const { body, headers } = jsonBody({ size: bytes.length, ...chosenOptions(paste) });
  const { uploadUrl, ...reserved } = await site.json<ReservedUpload>('uploadUrl', 'uploads', {
    method: 'POST',
    body,
    headers: { ...headers, ...passwordHeader(paste.password) },
    once: true,
  });

  // A create-only token has no other proof that the upload is its own.
  const asMaker = { headers: tokenHeader(reserved.deleteToken) };
  try {
    // Not through `site`: the address may be a bucket's, which must not be sent the token.
    await send(new URL(uploadUrl), { method: 'PUT', body: bytes }, site.retries);
    const path = `uploads/${reserved.id}/complete`;
    const { sha256, expiresAt } = await site.json<PasteMetadata>('id', path, {
      method: 'POST',
      ...asMaker,
    });
    if (sha256 !== createHash('sha256').update(bytes).digest('hex')) {
      throw new Failure('The file was damaged in transit. Send it again.', 'unavailable');
    }
    return { ...reserved, expiresAt, warnings: [] };
  } catch (error) {
    // A reservation counts against the account's storage until it runs out.
    await site
      .withoutLogin()
      .withoutRetries()
      .send(`pastes/${reserved.id}`, { method: 'DELETE', ...asMaker })
      .catch(() => {});
    throw error;
  }
}

/** `path` is the call that takes raw bytes. Several files go to its JSON twin. */
export function post<Receipt extends { deleteToken: string }>(
  site: Site,
  path: string,
  paste: Omit<NewPaste, 'mayBeUpload'>,
): Promise<Receipt> {
  const { content, password, deleteToken } = paste;
  const query = new URLSearchParams(chosenOptions(paste));
  const headers = {
    'Idempotency-Key': randomUUID(),
    ...passwordHeader(password),
    ...tokenHeader(deleteToken),
  };
  if (!Array.isArray(content))
    return site.json('deleteToken', `${path}?${query}`, { method: 'POST', body: content, headers });

  const json = jsonBody({
    files: content.map(({ bytes, ...file }) => ({
      ...file,
      contentBase64: bytes.toString('base64'),
    })),
  });
  return site.json('deleteToken', `${path}/json?${query}`, {
    method: 'POST',
    body: json.body,
    headers: { ...headers, ...json.headers },
  });
}

/** The server refuses a paste by its declared length at once, which is how its limit is learnt. */
export async function create(site: Site, paste: NewPaste): Promise<CreatedPaste> {
  const { content, options } = paste;
  try {
    return await post<CreatedPaste>(site, 'pastes', paste);
  } catch (error) {
    if (!isRefusal(error, 413) || error.code === 'quota_exceeded') throw error;
    const inTheWay = NOT_FOR_UPLOADS.filter(([name]) => options[name]).map(([, flag]) => flag);
    if (site.token === undefined)
      error.message += ' An account may send more: run pastewell login.';
    else if (Array.isArray(content) || !paste.mayBeUpload) throw error;
    else if (inTheWay.length > 0) error.message += ` Or drop ${inTheWay.join(' and ')}.`;
    else return uploadFile(site, content, paste);
    throw error;
  }
}
