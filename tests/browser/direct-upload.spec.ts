// A large file goes from the browser straight to a real bucket, on an origin of its own.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { startMinio } from '../../scripts/stack/minio.mjs';
import { remove, scratchFolder } from '../support/data-dir';
import { has } from '../support/programs';
import { freePort, startServer } from '../support/server';
import { PNG, signUp } from './editor-account';
import { alertOf, openEditor, saveButton, untilOpened } from './editor-page';
import { expect, test } from './fixtures';
import { download } from './viewer-page';

/** Over the 10 MiB that the editor takes as text. */
const BYTES = randomBytes(11 << 20);

test.describe('an upload to a bucket', { tag: '@stack' }, () => {
  let folder, minio, sitePort;

  test.beforeAll(async () => {
    test.skip(!has('minio'));
    [folder, sitePort] = [scratchFolder(), await freePort()];
    minio = await startMinio(folder, { corsOrigin: `http://localhost:${sitePort}` });
  });
  test.afterAll(async () => {
    await minio?.stop();
    if (folder) remove(folder);
  });

  async function withSite(port, work) {
    const site = await startServer({ port, env: await minio.createBucket(`site-${port}`) });
    await work(site).finally(site.stop);
  }

  async function saveFile(page, site, bytes) {
    const file = path.join(folder, 'dump.bin');
    fs.writeFileSync(file, bytes);
    const { api } = await signUp(page, site);
    await openEditor(page, site.siteUrl);
    await page.locator('input[type=file]').setInputFiles(file);
    await expect(page.getByRole('region', { name: 'File to upload' })).toBeVisible();
    await saveButton(page).click();
    return api;
  }

  test('bypasses the site, and comes back byte for byte', ({ page }) =>
    withSite(sitePort, async (site) => {
      const puts = [];
      page.on('request', (request) => request.method() === 'PUT' && puts.push(request));
      await saveFile(page, site, BYTES);
      const id = await untilOpened(page);

      expect(puts.map((put) => new URL(put.url()).origin)).toEqual([site.settings.S3_ENDPOINT]);
      // MinIO allows any header, but deploy/s3/cors.json and the signature do not.
      const headers = Object.keys(await puts[0].allHeaders());
      expect(
        headers.filter((name) => /^(x-|authorization|cookie|content-type)/.test(name)),
      ).toEqual([]);

      const button = page.getByRole('main').getByRole('link', { name: /^Download/ });
      const file = await download(page, () => button.click());
      expect([file.name, file.bytes.equals(BYTES)]).toEqual(['dump.bin', true]);
      const raw = await fetch(`${site.contentUrl}/raw/${id}`);
      expect(BYTES.equals(Buffer.from(await raw.arrayBuffer()))).toBe(true);
    }));

  test('that CORS refuses is not saved, and uses no quota', async ({ page }) =>
    withSite(await freePort(), async (site) => {
      const api = await saveFile(page, site, PNG);
      await expect(alertOf(page)).toContainText('Not saved');
      await expect.poll(async () => (await api('GET', '/account')).storage.usedBytes).toBe(0);
    }));
});
