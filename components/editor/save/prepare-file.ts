import type { CreatedPaste, PasteMetadata, ReservedUpload } from '@/lib/shared/api/api-types';
import { PastewellError } from '@/lib/shared/errors';
import { typedPassword } from '@/lib/shared/paste/typed-password';
import { deletePaste, fetchJson, hasCode, passwordHeaders } from '../../browser/api';
import { type Options, toTitle } from '../options';
import { type Prepared, type Sending, sendWithProgress } from './send';

function reserve(file: File, options: Options, allowSecrets: boolean): Promise<ReservedUpload> {
  const { title, syntax, expires, visibility, password } = options;
  return fetchJson('/uploads', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...passwordHeaders(typedPassword(password)) },
    body: JSON.stringify({
      size: file.size,
      title: toTitle(title) || toTitle(file.name) || null,
      fileName: toTitle(file.name) || null,
      syntax: syntax || null,
      expires,
      visibility,
      allowSecrets,
    }),
  });
}

/** They count towards the account's storage, and cannot be cancelled while the network is down. */
const abandoned = new Set<ReservedUpload>();

async function cancelAbandoned(): Promise<void> {
  for (const upload of abandoned) {
    try {
      await deletePaste(upload.id, upload.deleteToken);
    } catch (error) {
      if (hasCode(error, 'unavailable')) return;
    }
    abandoned.delete(upload);
  }
}

/** Reserve, PUT and complete. A file that has arrived is not sent again when only the last fails. */
export function prepareFile(file: File, options: Options, allowSecrets: boolean): Prepared {
  if (options.burn || options.encrypted) {
    const option = options.burn
      ? 'burned after reading, or have a view limit'
      : 'encrypted end to end';
    const detail = `An uploaded file cannot be ${option}. Turn that off under Options.`;
    throw new PastewellError('invalid_request', detail);
  }
  let reserved: ReservedUpload | null = null;

  function abandon(): void {
    if (reserved) abandoned.add(reserved);
    reserved = null;
    void cancelAbandoned();
  }

  async function put(sending: Sending): Promise<ReservedUpload> {
    await cancelAbandoned();
    const fresh = (reserved = await reserve(file, options, allowSecrets));
    try {
      // A slice has no type, so no header is added that a presigned address was not signed for.
      await sendWithProgress({ method: 'PUT', url: fresh.uploadUrl, body: file.slice() }, sending);
      return fresh;
    } catch (error) {
      abandon();
      throw error;
    }
  }

  async function send(sending: Sending): Promise<CreatedPaste> {
    const { id, url, rawUrl, deleteToken } = reserved ?? (await put(sending));
    try {
      const request = { method: 'POST', signal: sending.signal };
      const { expiresAt } = await fetchJson<PasteMetadata>(`/uploads/${id}/complete`, request);
      return { id, url, rawUrl, deleteToken, expiresAt, warnings: [] };
    } catch (error) {
      const mayYetWork = hasCode(error, 'unavailable', 'unauthenticated');
      if (sending.signal.aborted || !mayYetWork) abandon();
      throw error;
    }
  }

  return { key: null, size: file.size, send, abandon };
}
