// One server with every door open, and the means to run real programs against it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect } from 'vitest';
import { accountsOf } from '../support/accounts';
import { clientOf } from '../support/client';
import { remove, scratchFolder } from '../support/data-dir';
import { bareEnvironment, freePort, startServer } from '../support/server';

export const ANONYMOUS_LIMIT = 64 * 1024;
export const ACCOUNT_LIMIT = 1024 * 1024;

/** Texts that a careless door would trim, decode or mend. */
export const AWKWARD = {
  'form-like': Buffer.from('a=1&b+c%20'),
  'blank lines and CRLF': Buffer.from('\n  a\r\n\r\n--\r\n'),
  'UTF-8 with a BOM': Buffer.from('\ufeff日本😀\n'),
  'UTF-16': Buffer.from('\ufeffGet-Process\r\n', 'utf16le'),
  'Windows-1252': Buffer.from('caf\xe9 cr\xe8me, \x80 5\n', 'latin1'),
};

export const idIn = (link) => ({ id: new URL(link.trim()).pathname.split(/[/.]/)[1] });

/** With no proxy or settings of the developer's, so that nothing goes anywhere but where it is aimed. */
export async function run(command, args, { input = '', env = {}, cwd } = {}) {
  const child = spawn(command, args, { cwd, env: { ...bareEnvironment(), ...env } });
  child.stdin.on('error', () => {}).end(input);
  const [bytes, errors, [code]] = await Promise.all([
    buffer(child.stdout),
    buffer(child.stderr),
    once(child, 'close'),
  ]);
  return { code, bytes, out: bytes.toString(), err: errors.toString() };
}

export function sharedSite(env = {}) {
  // Filled in before the first test.
  const server = {};
  const client = clientOf(server);
  const accounts = accountsOf({ server, client });

  beforeAll(async () => {
    const netcatPort = await freePort();
    const limits = { MAX_ANONYMOUS_BYTES: ANONYMOUS_LIMIT, MAX_PASTE_BYTES: ACCOUNT_LIMIT };
    const settings = { NETCAT_PORT: netcatPort, RATE_LIMITS: 'off', ...limits, ...env };
    Object.assign(server, await startServer({ env: settings }), {
      netcatPort,
      folder: scratchFolder(),
    });
  });
  afterAll(() => server.stop().then(() => remove(server.folder)));

  return {
    server,
    client,
    bytesAt: async (link) => (await client.raw(idIn(link))).bytes,
    metadataAt: async (link, headers) => (await client.metadata(idIn(link), headers)).json,
    /** How many pastes the server has ever made, once its log has caught up. */
    async pastesMade() {
      const size = 1000 + Math.floor(Math.random() * 60_000);
      const from = server.log().length;
      await client.create('x'.repeat(size));
      await expect.poll(() => server.log().slice(from)).toContain(`"bytes":${size},`);
      server.markers = (server.markers ?? 0) + 1;
      return server.log().split('Paste created').length - 1 - server.markers;
    },
    async newAccount(tokenOptions) {
      const account = await accounts.newAccount();
      const { headers } = tokenOptions ? await accounts.newToken(account, tokenOptions) : account;
      return { ...account, headers, token: headers.Authorization.slice('Bearer '.length) };
    },
  };
}

export const BOUNDARY = '----a-boundary';
export const MULTIPART = { 'Content-Type': `multipart/form-data; boundary=${BOUNDARY}` };

export function multipart(fields) {
  const parts = Object.entries(fields).flatMap(([name, value]) => [
    `--${BOUNDARY}\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n`,
    value,
    '\r\n',
  ]);
  return Buffer.concat([...parts, `--${BOUNDARY}--\r\n`].map((part) => Buffer.from(part)));
}

/** Every byte is escaped, which is the most that a form can grow. */
export function urlEncoded(fields) {
  const escape = (value) => Buffer.from(value).toString('hex').replace(/../g, '%$&');
  return Object.entries(fields)
    .map(([name, value]) => `${name}=${escape(value)}`)
    .join('&');
}
