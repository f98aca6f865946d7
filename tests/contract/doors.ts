// The doors that both mounts have. tests/clients tries them with real clients.
import { expect, test } from 'vitest';
import { accountsOf } from '../support/accounts';
import { programs } from './programs';

export function doors({ server, client }) {
  programs({ server, client });

  test('other sites’ protocols take a body past what the middleware would pass on', async () => {
    const text = 'line\n'.repeat(80_000);
    const form = new URLSearchParams({ api_option: 'paste', api_paste_code: text });
    const { key } = (await client.send('POST', '/documents', {}, text)).json;
    const link = (await client.send('POST', '/api/api_post.php', {}, `${form}`)).text;
    for (const id of [key, link.split('/').at(-1)]) {
      expect((await client.get(`/documents/${id}.txt`)).json.data === text).toBe(true);
    }
  });

  test('the plain form takes an account’s cookie, and a refusal keeps what was typed', async () => {
    const { newAccount, signIn } = accountsOf({ server, client });
    const type = { Origin: server.siteUrl, 'Content-Type': 'application/x-www-form-urlencoded' };
    const submit = (headers) =>
      client.send('POST', '/new', { ...type, ...headers }, 'text=typed+words&visibility=private');
    const refusal = await submit({});
    expect([refusal.status, refusal.text]).toEqual([401, expect.stringContaining('typed words')]);
    expect((await submit(await signIn(await newAccount()))).status).toBe(303);
  });

  test('the sandbox for diagrams has no origin, and only this site may frame it', async () => {
    const { headers } = await client.get('/api/sandbox');
    expect(headers['content-security-policy'].split('; ')).toEqual(
      expect.arrayContaining([
        "default-src 'none'",
        "frame-ancestors 'self'",
        'sandbox allow-scripts',
      ]),
    );
  });

  test('the client is offered as one file, which knows this site', async () => {
    const { status, text } = await client.get('/pastewell.js');
    expect([status, ...text.split('\n', 2)]).toEqual([
      200,
      '#!/usr/bin/env node',
      expect.stringContaining(`"${server.siteUrl}"`),
    ]);
  });
}
