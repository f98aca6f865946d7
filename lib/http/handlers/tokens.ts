import { z } from 'zod';
import { createToken, listTokens, revokeToken } from '@/lib/accounts/api-tokens';
import { signInByPassword } from '@/lib/accounts/sign-in';
import { type Caller, requireUser } from '@/lib/callers/caller';
import { newTokenSchema, type TokenRequest } from '@/lib/shared/api/account-schemas';
import { newToken, tokenSummary } from '@/lib/shared/api/account-types';
import { PastewellError } from '@/lib/shared/errors';
import { MAX_TOKENS_PER_ACCOUNT } from '@/lib/shared/limits';
import { type Call, group, operation } from '../route';

/** One token cannot make another, or revoking a leaked one would not be the end of it. */
async function issuer({
  services,
  client,
  caller,
  body,
}: Call<never, Caller, unknown, TokenRequest>) {
  const { username, password } = body;
  if (username !== undefined) return signInByPassword(services, client, username, password);
  const { user, token } = requireUser(caller);
  if (token === null) return user;
  throw new PastewellError(
    'forbidden',
    'An API token cannot create another token. Send your username and password instead.',
  );
}

export const tokenRoutes = group(
  { section: 'Tokens', label: 'account' },

  operation({
    id: 'createToken',
    method: 'POST',
    path: '/api/v1/tokens',
    summary: 'Create an API token',
    description: `Send your username and password, or call it with the session cookie. A token cannot create another token. An account can have ${MAX_TOKENS_PER_ACCOUNT} tokens, expired ones included.`,
    caller: 'session or password',
    body: newTokenSchema,
    example: { username: 'yourname', password: 'PASSWORD', name: 'laptop' },
    status: 201,
    reply: newToken,
    errors: ['unauthenticated', 'forbidden', 'blocked'],
    handle: async (call) => createToken(call.services, await issuer(call), call.body),
  }),

  operation({
    id: 'listTokens',
    method: 'GET',
    path: '/api/v1/tokens',
    summary: 'List your tokens',
    description: 'Newest first.',
    caller: 'account',
    reply: z.object({ items: z.array(tokenSummary) }),
    handle: async ({ services, caller }) => ({ items: await listTokens(services, caller.user) }),
  }),

  operation({
    id: 'revokeToken',
    method: 'DELETE',
    path: '/api/v1/tokens/:id',
    summary: 'Revoke a token',
    description: 'A read-only token can revoke only itself.',
    caller: 'account, even by a read-only token',
    errors: ['not_found'],
    handle: ({ services, caller, params }) => revokeToken(services, caller, params.id),
  }),
);
