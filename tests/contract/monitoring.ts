import { describe, expect, test } from 'vitest';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { ADMIN } from '../support/client';
import { logLines, scrape } from '../support/metrics';

const UUID = /^[0-9a-f-]{36}$/;

export function monitoring({ server, client }) {
  const idOf = ({ headers }) => headers['x-request-id'];
  const linesOf = (reply) => logLines(server).filter(({ requestId }) => requestId === idOf(reply));
  const line = (msg, fields) => expect.objectContaining({ msg, ...fields });

  test('the site’s health names a proxy that the settings do not provide for', async ({ skip }) => {
    if (server.behindCdn) skip('Every request comes through the gateway.');
    const health = async (more) =>
      (await client.get('/api/v1/admin/health', { ...ADMIN, ...more })).json;
    const proxyKeys = ({ findings }) =>
      findings.map(({ key }) => key).filter((key) => key.includes('proxy'));
    await client.get('/signin');
    const direct = await health({ 'X-Pastewell-Forwarded': '{"peer":"10.0.0.9"}' });
    expect(direct.services.map(({ key }) => key)).toEqual(['database', 'bodies']);
    expect(JSON.stringify(direct)).not.toContain('10.0.0.9');

    await client.get('/signin', { 'X-Forwarded-For': '198.51.100.7' });
    expect(proxyKeys(await health())).toEqual(['config.proxy.app-url', 'config.proxy.untrusted']);
  });

  describe('a request', () => {
    test('is named in a reply that no cache keeps, and in no other', async () => {
      const paste = await client.create('text');
      const forged = { 'X-Request-Id': 'chosen-by-the-visitor' };
      for (const path of ['/healthz', '/signin', '/Missing1', `/api/v1/pastes/${paste.id}`]) {
        expect(idOf(await client.get(path, forged)), path).toMatch(UUID);
      }
      for (const address of [paste.url, paste.url, paste.rawUrl]) {
        const reply = await client.get(address);
        expect([reply.status, idOf(reply)]).toEqual([200, undefined]);
      }
    });

    test('is named on each line that it logs', async () => {
      const made = await client.post('text');
      const paste = pasteRef(made.json.id);
      const removed = await client.remove(made.json);
      await expect
        .poll(() => [linesOf(made), linesOf(removed)])
        .toEqual([
          [line('Paste created', { paste }), line('Request', { route: 'create', status: 201 })],
          [line('Paste ended', { paste }), line('Request', { method: 'DELETE', status: 204 })],
        ]);
    });

    test('is counted once, however its page is rendered', async ({ skip }) => {
      if (server.behindCdn) skip('Each scrape would reach another instance.');
      const paste = await client.create('text');
      const series = (route) => `pastewell_request_duration_seconds_count{route="${route}"}`;
      const before = await scrape(client);
      for (const address of [paste.url, paste.url, paste.rawUrl]) await client.get(address);
      // On the content host, a page's address is rewritten to a redirect.
      await client.get(`${server.contentUrl}/${paste.id}`);
      const after = await scrape(client);
      const rise = (route) => after[series(route)] - before[series(route)];
      expect(['page', 'raw', 'api'].map(rise)).toEqual([3, 1, 0]);
    });
  });
}
