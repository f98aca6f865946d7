import { encodePasswordHeader, PASSWORD_HEADER } from '@/lib/shared/api/password-header';
import { environment } from '../environment';
import { Failure } from '../failure';
import type { Reply } from './http';
import { readLogins } from './logins';
import { parseJson } from './refusal';
import { type RetriedCall, send } from './retry';

export interface SiteOptions {
  server?: string;
  retries: number;
  json?: boolean;
}

/** A site writes its address into the copy of the client that it hands out. */
const { pastewellSite: downloadedFrom } = globalThis as { pastewellSite?: string };

/** A bare host means HTTPS, unless it is this machine. */
function originOf(address: string): string {
  const scheme = /^(?:localhost|127\.[\d.]+|\[::1\])(?:[:/]|$)/.test(address) ? 'http' : 'https';
  const url = URL.parse(address.includes('://') ? address : `${scheme}://${address}`);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new Failure(
    'The server must be a URL with no path, such as https://paste.example.com.',
    'usage',
  );
}

function chosenOrigin({ server }: SiteOptions): string | undefined {
  const address = server ?? environment.server ?? readLogins().current ?? downloadedFrom;
  return address === undefined ? undefined : originOf(address.trim());
}

export function passwordHeader(password: string | null): Record<string, string> {
  return password === null ? {} : { [PASSWORD_HEADER]: encodePasswordHeader(password) };
}

export function tokenHeader(deleteToken: string | undefined): Record<string, string> {
  return deleteToken === undefined ? {} : { 'X-Delete-Token': deleteToken };
}

export const jsonBody = (value: unknown) => ({
  body: Buffer.from(JSON.stringify(value)),
  headers: { 'Content-Type': 'application/json' },
});

/** One site's API. */
export class Site {
  constructor(
    readonly origin: string,
    readonly token: string | undefined,
    readonly retries: number,
  ) {
    if (token === undefined || /^[!-~]{1,1000}$/.test(token)) return;
    throw new Failure('That is not an API token. Check that all of it was copied.', 'usage');
  }

  /** A token goes only to the site that it is for, wherever a link points. */
  static at(origin: string, options: SiteOptions): Site {
    const server = environment.server ?? options.server;
    const given =
      environment.token && origin === chosenOrigin({ ...options, server })
        ? environment.token
        : undefined;
    return new Site(origin, given ?? readLogins().sites[origin]?.token, options.retries);
  }

  static chosen(options: SiteOptions): Site {
    const origin = chosenOrigin(options);
    if (origin !== undefined) return Site.at(origin, options);
    throw new Failure(
      'No server is set. Give --server URL, set PASTEWELL_URL, or run: pastewell login URL',
      'usage',
    );
  }

  /** For a call that needs no account, and so should not fail with a login that has lapsed. */
  withoutLogin(): Site {
    return new Site(this.origin, undefined, this.retries);
  }

  withoutRetries(): Site {
    return new Site(this.origin, this.token, 0);
  }

  /** `what` starts the sentence, as in "A search". */
  requireLogin(what: string): void {
    if (this.token !== undefined) return;
    throw new Failure(
      `${what} needs an account. To log in, run: pastewell login ${this.origin}`,
      'denied',
    );
  }

  send(path: string, call: RetriedCall): Promise<Reply> {
    const headers = { ...call.headers };
    if (this.token !== undefined) headers.Authorization = `Bearer ${this.token}`;
    return send(new URL(`/api/v1/${path}`, this.origin), { ...call, headers }, this.retries);
  }

  /** `member` is one that the reply must have, which tells this API from whatever else answers. */
  async json<Body>(member: keyof Body, path: string, call: RetriedCall): Promise<Body> {
    const body: object = Object(parseJson((await this.send(path, call)).body));
    if (member in body) return body as Body;
    throw new Failure(`${this.origin} does not seem to be a Pastewell site. Check the URL.`);
  }
}
