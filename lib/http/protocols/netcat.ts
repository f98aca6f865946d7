// The words of the netcat protocol. server/netcat.ts turns a connection into its request.
import type { Config } from '@/lib/infra/config/config';
import type { CreatedPaste } from '@/lib/shared/api/api-types';
import { describeWarning } from '@/lib/shared/credentials/warnings';
import type { Protocol } from '../protocol';
import { plainText } from '../responses';
import { route } from '../route';
import { receivePaste } from './submission';

/** The link is alone unless it may hold a credential, when its author needs a way to take it back. */
function netcatReceipt({ siteUrl }: Config, created: CreatedPaste): Response {
  const { id, url, deleteToken, warnings } = created;
  if (warnings.length === 0) return plainText(url);
  const lines = [
    url,
    ...warnings.map((warning) => `Warning: ${describeWarning(warning)}`),
    `To delete it: curl -X DELETE -H 'X-Delete-Token: ${deleteToken}' ${siteUrl}/api/v1/pastes/${id}`,
  ];
  return plainText(lines.join('\n'));
}

const refuse: Protocol['refuse'] = ({ code, detail, status }, { 'Retry-After': wait }) => {
  const reason = code === 'empty_paste' ? 'Nothing was sent. Pipe some text to this port.' : detail;
  return plainText(`Error: ${reason}${wait ? `\nRetry-After: ${wait}` : ''}`, status);
};

/** It has no URL, and so is not in the table: each connection is handed straight to it. */
export const netcatRoute = route({
  method: 'POST',
  path: '/',
  protocol: { refuse },
  caller: 'creator, without cookies',
  handle: async (call) => netcatReceipt(call.services.config, await receivePaste(call)),
});
