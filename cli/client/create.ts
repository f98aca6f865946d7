import { createHash, randomUUID } from 'node:crypto';
import type { CreatedPaste, PasteMetadata, ReservedUpload } from '@/lib/shared/api/api-types';
import { Failure } from '../failure';
import { isRefusal } from './refusal';
import { send } from './retry';
import { jsonBody, passwordHeader, Site } from './site';

export interface NewPaste {
  bytes: Uint8Array;
  /** By the API's names. */
  options: Record<string, string>;
  password: string | null;
}

async function uploadFile(
  site: Site,
  { bytes, options, password }: NewPaste,
): Promise<CreatedPaste> {
  const { body, headers } = jsonBody({ size: bytes.length, ...options });
  const { uploadUrl, ...reserved } = await site.json<ReservedUpload>('uploadUrl', 'uploads', {
    method: 'POST',
    body,
    headers: { ...headers, ...passwordHeader(password) },
    once: true,
  });

  try {
    // Not through `site`: the address may be a bucket's, which must not be sent the token.
    await send(new URL(uploadUrl), { method: 'PUT', body: bytes }, site.retries);
    const path = `uploads/${reserved.id}/complete`;
    const { sha256, expiresAt } = await site.json<PasteMetadata>('id', path, { method: 'POST' });
    if (sha256 !== createHash('sha256').update(bytes).digest('hex')) {
      throw new Failure('The file was damaged in transit. Send it again.', 'unavailable');
    }
    return { ...reserved, expiresAt, warnings: [] };
  } catch (error) {
    // A reservation counts against the account's storage until it runs out.
    const withoutRetries = new Site(site.origin, site.token, 0);
    await withoutRetries.send(`pastes/${reserved.id}`, { method: 'DELETE' }).catch(() => {});
    throw error;
  }
}

/** The server refuses a paste by its declared length at once, which is how its limit is learnt. */
export async function create(site: Site, paste: NewPaste): Promise<CreatedPaste> {
  const { bytes, options, password } = paste;
  try {
    return await site.json<CreatedPaste>('deleteToken', `pastes?${new URLSearchParams(options)}`, {
      method: 'POST',
      body: bytes,
      headers: { 'Idempotency-Key': randomUUID(), ...passwordHeader(password) },
    });
  } catch (error) {
    if (!isRefusal(error, 413) || error.code === 'quota_exceeded') throw error;
    if (site.token === undefined)
      error.message += ' An account may send more: run pastewell login.';
    else if (options.burn || options.encrypted) error.message += ' Or drop --burn and --encrypt.';
    else return uploadFile(site, paste);
    throw error;
  }
}
