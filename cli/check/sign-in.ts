// A provider checks its client's credentials before the code, so a made-up code tries them.
import { z } from 'zod';
import { discoverIssuer } from '@/lib/accounts/oidc-discovery';
import type { Config } from '@/lib/infra/config/config';
import { reasonOf } from '@/lib/infra/system-error';
import { type Outcome, type Site, those, type Trial } from './trial';

interface Provider {
  id: 'github' | 'oidc';
  clientId: string;
  clientSecret: string;
  tokenUrl: string;
  /** The `error` that shows the credentials to have passed. */
  badCode: string;
}

const BAD_CLIENT = ['invalid_client', 'unauthorized_client', 'incorrect_client_credentials'];
const refusal = z.object({ error: z.string().regex(/^\w{1,60}$/) });

async function tryClient(
  provider: Provider,
  siteUrl: string,
  signal: AbortSignal,
): Promise<Outcome> {
  const { id, clientId, clientSecret, tokenUrl, badCode } = provider;
  const settings = `${id.toUpperCase()}_CLIENT_ID and ${id.toUpperCase()}_CLIENT_SECRET`;
  const callback = `${siteUrl}/api/auth/callback/${id}`;
  const login = btoa([clientId, clientSecret].map(encodeURIComponent).join(':'));
  const reply = await fetch(tokenUrl, {
    method: 'POST',
    headers: { Authorization: `Basic ${login}`, Accept: 'application/json' },
    body: new URLSearchParams({
      grant_type: 'authorization_code',
      code: 'pastewell-check',
      code_verifier: 'pastewell-check'.repeat(3),
      redirect_uri: callback,
    }),
    redirect: 'manual',
    signal,
  }).catch((error: Error) => {
    const { origin } = new URL(tokenUrl);
    throw new Error(`${origin} cannot be reached (${reasonOf(error.cause ?? error)}).`);
  });
  const error = refusal.safeParse(await reply.json().catch(() => null)).data?.error;
  const answer = error ?? `status ${reply.status}`;
  if (reply.status === 401 || BAD_CLIENT.includes(answer))
    throw new Error(`The provider refused the client (${answer}). Check ${settings}.`);
  return {
    note: `The provider answers, and did not refuse the client. Its callback URL must be ${callback}.`,
    warnings: those(
      answer !== badCode &&
        `The provider's answer (${answer}) does not show whether ${settings} are right. Try signing in. The callback URL is ${callback}.`,
    ),
  };
}

async function oidcProvider(oidc: NonNullable<Config['oidc']>): Promise<Provider> {
  const tokenUrl = String((await discoverIssuer(oidc.issuer)).token_endpoint);
  return { ...oidc, id: 'oidc', tokenUrl, badCode: 'invalid_grant' };
}

export function signIn({ config: { github, oidc, siteUrl } }: Site): Trial[] {
  const trials: Trial[] = [];
  if (github) {
    const tokenUrl = `${github.url ?? 'https://github.com'}/login/oauth/access_token`;
    const provider = {
      ...github,
      id: 'github',
      tokenUrl,
      badCode: 'bad_verification_code',
    } as const;
    trials.push({ name: 'GitHub', run: (signal) => tryClient(provider, siteUrl, signal) });
  }
  if (oidc) {
    const run: Trial['run'] = async (signal) =>
      tryClient(await oidcProvider(oidc), siteUrl, signal);
    trials.push({ name: 'OIDC', run });
  }
  return trials;
}
