import os from 'node:os';
import type { Account, NewToken } from '@/lib/shared/api/account-types';
import { decodeText } from '@/lib/shared/charsets/decode-text';
import { MAX_TOKEN_NAME_CHARACTERS } from '@/lib/shared/limits';
import { Failure } from '../failure';
import { charsetOf } from './inputs';
import { type Login, readLogins, saveLogin } from './logins';
import { readAll } from './read-all';
import { isRefusal } from './refusal';
import { jsonBody, Site, type SiteOptions } from './site';
import { ask, say } from './terminal';

export interface LoginFlags extends SiteOptions {
  username?: string;
  withToken?: boolean;
}

/** Typed unseen, or else the first line of what is piped in. */
async function secret(question: string): Promise<string> {
  const typed = process.stdin.isTTY ? await ask(question, { hidden: true }) : null;
  if (typed !== null) return typed;
  const bytes = await readAll(process.stdin, 'The input');
  return decodeText(bytes, (await charsetOf(bytes)) ?? 'utf-8').split(/\r?\n/, 1)[0] ?? '';
}

async function byToken({ origin, retries }: Site): Promise<Login> {
  const token = (await secret('Token: ')).trim();
  const site = new Site(origin, token, retries);
  const { username } = await site
    .json<Account>('username', 'account', { method: 'GET' })
    .catch((error: unknown) => {
      // The token is good, but cannot say whose it is.
      if (isRefusal(error, 403) && error.code === 'forbidden')
        error.message += `\nTo paste with this one, do not log in. Set PASTEWELL_TOKEN to it, and PASTEWELL_URL to ${origin}`;
      throw error;
    });
  return { username, token };
}

async function byPassword(site: Site, given: string | undefined): Promise<Login> {
  const username = given ?? (await ask('Username: '));
  if (!username) throw new Failure('Give --username, or --with-token to use a token.', 'usage');
  const password = await secret('Password: ');
  const name = `pastewell on ${os.hostname()}`.slice(0, MAX_TOKEN_NAME_CHARACTERS);
  const { id, token } = await site.json<NewToken>('token', 'tokens', {
    method: 'POST',
    ...jsonBody({ username, password, name }),
    once: true,
  });
  return { username, token, tokenId: id };
}

/** A pasted token may be in use elsewhere, and is left alone. */
async function revoke({ origin, retries }: Site, { token, tokenId }: Login): Promise<void> {
  if (tokenId === undefined) return;
  await new Site(origin, token, retries)
    .send(`tokens/${tokenId}`, { method: 'DELETE' })
    .catch((error: unknown) => {
      if (!isRefusal(error, 401))
        say("The old token could not be revoked. Do that in the site's settings.");
    });
}

export async function login(server: string | undefined, flags: LoginFlags): Promise<void> {
  const { origin } = Site.chosen({ ...flags, server: server ?? flags.server });
  if (/^http:\/\/(?!(?:localhost|127\.[\d.]+|\[::1\])(?::|$))/.test(origin)) {
    say(`${origin} is not HTTPS, so others on the network could read what you send.`);
  }
  const site = new Site(origin, undefined, flags.retries);
  const fresh = await (flags.withToken ? byToken(site) : byPassword(site, flags.username));
  const earlier = readLogins().sites[origin];
  saveLogin(origin, fresh);
  if (earlier && earlier.token !== fresh.token) await revoke(site, earlier);
  say(`Logged in to ${origin} as ${fresh.username}.`);
}

export async function logout(flags: SiteOptions): Promise<void> {
  const site = Site.chosen(flags);
  const saved = readLogins().sites[site.origin];
  if (!saved) return say(`You are not logged in to ${site.origin}.`);
  await revoke(site, saved);
  saveLogin(site.origin, null);
  say(`Logged out of ${site.origin}.`);
}
