// The doors that both mounts have. tests/clients tries them with real clients.
import { expect, test } from 'vitest';

export function doors({ server, client }) {
  test('other sites’ protocols take a body past what the middleware would pass on', async () => {
    const text = 'line\n'.repeat(80_000);
    const form = new URLSearchParams({ api_option: 'paste', api_paste_code: text });
    const { key } = (await client.send('POST', '/documents', {}, text)).json;
    const link = (await client.send('POST', '/api/api_post.php', {}, `${form}`)).text;
    for (const id of [key, link.split('/').at(-1)]) {
      expect((await client.get(`/documents/${id}.txt`)).json.data === text).toBe(true);
    }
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
