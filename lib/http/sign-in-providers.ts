// GitHub and OIDC. Each gives an identity and suggests a name. Neither is asked for an email address.
import { customFetch, type NextAuthConfig } from 'next-auth';
import GitHub from 'next-auth/providers/github';
import { z } from 'zod';
import { DISCOVERY_PATH, discoverIssuer } from '@/lib/accounts/oidc-discovery';
import type { Config } from '@/lib/infra/config/config';
import { SECOND } from '@/lib/shared/units/duration';

type NextAuthProvider = NextAuthConfig['providers'][number];

const TIMEOUT_MS = 15 * SECOND;

const fetchInTime: typeof fetch = (address, init) =>
  fetch(address, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });

const gitHubUser = z.object({ id: z.int(), login: z.string() });

/** next-auth's own takes an error's body for a profile, and goes on to ask for email addresses. */
async function fetchGitHubUser(api: string, accessToken: string) {
  const reply = await fetchInTime(`${api}/user`, {
    headers: { Authorization: `Bearer ${accessToken}`, 'User-Agent': 'Pastewell' },
  });
  const body = await reply.text();
  if (!reply.ok) throw new Error(`GitHub answered ${reply.status} when asked who signed in.`);
  return gitHubUser.parse(JSON.parse(body));
}

function gitHub({ clientId, clientSecret, url }: NonNullable<Config['github']>): NextAuthProvider {
  const baseUrl = url === 'https://github.com' ? undefined : url;
  const api = baseUrl ? `${baseUrl}/api/v3` : 'https://api.github.com';
  return GitHub({
    clientId,
    clientSecret,
    enterprise: { baseUrl },
    checks: ['pkce', 'state'],
    authorization: { params: { scope: '' } },
    userinfo: {
      url: `${api}/user`,
      request: ({ tokens }: { tokens: { access_token: string } }) =>
        fetchGitHubUser(api, tokens.access_token),
    },
    // Each Enterprise server numbers its own users.
    profile: ({ id, login }) => ({ id: baseUrl ? `${baseUrl} ${id}` : String(id), name: login }),
    [customFetch]: fetchInTime,
  });
}

/**
 * next-auth needs the issuer exactly as the provider spells it, so the document is read first. It
 * is then given the same document, or the error, which it logs and answers with the sign-in page.
 */
async function discovered(issuer: string) {
  const discovery = discoverIssuer(issuer);
  const fetchOrReuse: typeof fetch = async (address, init) =>
    new URL(String(address)).pathname.endsWith(DISCOVERY_PATH)
      ? Response.json(await discovery)
      : fetchInTime(address, init);
  const found = await discovery.catch(() => null);
  return { issuer: found?.issuer ?? issuer, [customFetch]: fetchOrReuse };
}

async function openId(oidc: NonNullable<Config['oidc']>, path: string): Promise<NextAuthProvider> {
  const { name, issuer, clientId, clientSecret } = oidc;
  const isInUse = /^\/api\/auth\/(?:signin|callback)\/oidc\/?$/.test(path);
  return {
    id: 'oidc',
    type: 'oidc',
    name,
    issuer,
    clientId,
    clientSecret,
    checks: ['pkce', 'state', 'nonce'],
    authorization: { params: { scope: 'openid profile' } },
    // Many providers put the name only in their userinfo reply.
    idToken: false,
    profile: (claims: Record<string, unknown>) => ({
      // A subject is unique only within its issuer, and the operator may change that.
      id: `${issuer} ${String(claims.sub)}`,
      name: String(claims.preferred_username ?? claims.nickname ?? claims.name ?? ''),
    }),
    [customFetch]: fetchInTime,
    ...(isInUse && (await discovered(issuer))),
  };
}

/** For a request to `path`. */
export async function outsideProviders({ github, oidc }: Config, path: string) {
  return [...(github ? [gitHub(github)] : []), ...(oidc ? [await openId(oidc, path)] : [])];
}
