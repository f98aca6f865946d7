import zlib from 'node:zlib';
import { expect, test } from 'vitest';
import { accountsOf } from '../support/accounts';
import { ADMIN } from '../support/client';
import { ACCOUNT_LIMIT, multipart, MULTIPART } from './site';

const GZIP = { 'Content-Encoding': 'gzip' };

export function compressed({ server, client, bytesAt, newAccount }) {
  const send = (method, path, body, headers) =>
    client.send(method, path, { ...GZIP, ...headers }, zlib.gzipSync(body));

  test('a compressed form, PUT or upload is decoded, and a refused one holds no memory', async () => {
    const form = await send('POST', '/', multipart({ file: 'a form' }), MULTIPART);
    expect(String(await bytesAt(form.text))).toBe('a form');
    expect(String(await bytesAt((await send('PUT', '/a.txt', 'a file')).text))).toBe('a file');

    const { reserve, complete } = accountsOf({ server, client });
    const { headers } = await newAccount();
    const large = Buffer.alloc(2 * ACCOUNT_LIMIT, 'a line\n');
    const file = await reserve(headers, { size: large.length });
    for (const [body, status] of [
      [Buffer.concat([large, large]), 400],
      [large.subarray(1), 400],
      [large, 200],
    ])
      expect((await send('PUT', file.uploadUrl, body)).status).toBe(status);
    await complete(headers, file);
    expect((await bytesAt(file.url)).equals(large)).toBe(true);

    expect((await send('POST', '/', large, headers)).status).toBe(413);
    const { request, reply } = client.open('POST', '/', GZIP);
    request.write(zlib.gzipSync(large).subarray(0, 40));
    const held = async () =>
      Number(
        /_used\{budget="uploadBytes"\} (\d+)/.exec((await client.get('/metrics', ADMIN)).text)[1],
      );
    await expect.poll(held).toBeGreaterThan(0);
    request.destroy();
    await expect(reply).rejects.toThrow();
    await expect.poll(held).toBe(0);
  });
}
