import { createToken, listTokens, revokeToken } from '@/lib/accounts/api-tokens';
import { type Caller, requireUser } from '@/lib/callers/caller';
import { signInByPassword } from '@/lib/accounts/sign-in';
import { newTokenSchema, type TokenRequest } from '@/lib/shared/account-schemas';
import { PastewellError } from '@/lib/shared/errors';
import { authenticate, authenticateUser } from '../authenticate';
import { readJson } from '../read-json';
import { json, noContent } from '../responses';
import { type Context, route, segmentAfter } from '../route';

/** One token cannot make another, or revoking a leaked one would not be the end of it. */
async function issuer(
  { services, client }: Context,
  caller: Caller,
  { username, password }: TokenRequest,
) {
  if (username !== undefined) return signInByPassword(services, client, username, password);
  const { user, token } = requireUser(caller);
  if (token === null) return user;
  throw new PastewellError(
    'forbidden',
    'A token cannot make another. Send your username and password.',
  );
}

/** `/api/v1/tokens` */
export const tokensRoute = route('api', {
  async GET(context) {
    const { user } = await authenticateUser(context);
    return json({ items: await listTokens(context.services, user) });
  },

  async POST(context) {
    const { services } = context;
    const caller = await authenticate(context);
    const request = await readJson(context, newTokenSchema);
    return json(await createToken(services, await issuer(context, caller, request), request), 201);
  },
});

/** `/api/v1/tokens/ID` */
export const tokenRoute = route('api', {
  async DELETE(context) {
    const caller = await authenticateUser(context, { onlyReads: true });
    await revokeToken(context.services, caller, segmentAfter(context.url, 'tokens'));
    return noContent();
  },
});
