import { json } from '../../responses';
import type { Protocol } from '../../protocol';
import { group, route } from '../../route';

const [PARSE_ERROR, INVALID_REQUEST, SERVER_ERROR] = [-32700, -32600, -32000];

/** For a request that never reached a tool. */
const refuse: Protocol['refuse'] = ({ code, field, detail, status }, headers) => {
  const ofInvalid = field === 'body' ? PARSE_ERROR : INVALID_REQUEST;
  const error = { code: code === 'invalid_request' ? ofInvalid : SERVER_ERROR, message: detail };
  return json({ jsonrpc: '2.0', id: null, error }, status, headers);
};

export const mcpRoutes = group(
  { label: 'api', protocol: { refuse } },
  route({
    method: 'POST',
    path: '/api/mcp',
    caller: 'any token',
    // A tool that changes something checks the token and READ_ONLY itself.
    onlyReads: true,
    // Most sites never have an agent, and so never load the SDK.
    handle: async (call) => (await import('./serve')).serve(call),
  }),
);
