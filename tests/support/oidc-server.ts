// The real oidc-provider library. Only its login page is ours, since its own loads outside fonts.
import { generateKeyPairSync } from 'node:crypto';
import Provider from 'oidc-provider';
import { listenOnLoopback } from './loopback';

const CLIENT = { client_id: 'pastewell', client_secret: 'a-secret-that-only-tests-use' };
const HOUR_S = 3600;

/** `issuerPath` is what follows the host in its issuer. */
export async function startOidc(siteUrl, issuerPath = '') {
  const { url, handle, stop } = await listenOnLoopback();
  const people = new Map();
  const scopesAsked = [];
  let next = null;

  const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey;
  const provider = new Provider(url + issuerPath, {
    clients: [{ ...CLIENT, redirect_uris: [`${siteUrl}/api/auth/callback/oidc`] }],
    jwks: { keys: [key.export({ format: 'jwk' })] },
    cookies: { keys: ['a-key-that-only-tests-use'] },
    // It gives the address unasked, as some providers do.
    claims: { profile: ['preferred_username', 'email', 'email_verified'], email: ['email'] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: Object.fromEntries(
      ['AccessToken', 'Grant', 'IdToken', 'Interaction', 'Session'].map((kind) => [kind, HOUR_S]),
    ),
    findAccount: (_context, accountId) => ({ accountId, claims: () => people.get(accountId) }),
  });

  async function logIn(request, response) {
    const { params } = await provider.interactionDetails(request, response);
    scopesAsked.push(params.scope);
    if (!next) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId: next.sub, clientId: CLIENT.client_id });
    grant.addOIDCScope(params.scope);
    const result = { login: { accountId: next.sub }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  const answer = provider.callback();
  const mount = issuerPath.replace(/\/$/, '');
  handle((request, response) => {
    if (request.url.startsWith('/interaction/')) return logIn(request, response);
    Object.assign(request, { originalUrl: request.url, url: request.url.slice(mount.length) });
    return answer(request, response);
  });

  return {
    stop,
    scopesAsked,
    env: {
      OIDC_ISSUER: url + issuerPath,
      OIDC_CLIENT_ID: CLIENT.client_id,
      OIDC_CLIENT_SECRET: CLIENT.client_secret,
    },
    /** The claims of whoever comes next without a session there. Null is someone who cancels. */
    willLogIn(claims) {
      next = claims;
      if (claims) people.set(claims.sub, claims);
    },
  };
}
