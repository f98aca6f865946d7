// A client that is generated from the site's OpenAPI document, compiled, and run.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../support/data-dir';
import { run } from './site';

const PROGRAM = `
import * as api from './api.js';

export async function main(token: string) {
  api.defaults.headers = { Authorization: 'Bearer ' + token };
  const text = await api.createPasteFromJson({ content: '{"a": "日本"}', title: 'json' });
  const bytes = await api.createPaste(new Blob(['raw\\r\\n']), { title: 'raw', maxViews: 2 });
  const read: string[] = [await api.getRaw(text.id), await api.revealPaste(bytes.id)];
  const titles = async () => (await api.listPastes({ limit: 5 })).items.map(({ title }) => title);
  const listed = await titles();
  await api.deletePaste(text.id);
  const refusal = await api.getPaste(text.id).catch(({ status, data }) => [status, data.code]);
  console.log(JSON.stringify({ read, listed, left: await titles(), refusal }));
}`;

export function generated({ server, newAccount }) {
  test('a generated client compiles, and creates, reads, lists and deletes', async () => {
    const cwd = fs.mkdtempSync(path.join(server.folder, 'generated-'));
    fs.symlinkSync(path.join(root, 'node_modules'), path.join(cwd, 'node_modules'));
    fs.writeFileSync(path.join(cwd, 'package.json'), '{"type": "module"}');
    fs.writeFileSync(path.join(cwd, 'main.ts'), PROGRAM);
    const document = await fetch(`${server.siteUrl}/api/v1/openapi.json`);
    fs.writeFileSync(path.join(cwd, 'openapi.json'), await document.text());
    async function node(...args) {
      const { code, out, err } = await run(process.execPath, args, { cwd });
      expect(code, out + err).toBe(0);
      return out;
    }

    await node('node_modules/oazapfts/dist/cli.js', 'openapi.json', 'api.ts', '--optimistic');
    const strictly = '--strict --skipLibCheck --module esnext --moduleResolution bundler';
    await node('node_modules/typescript/bin/tsc', ...strictly.split(' '), 'main.ts');
    const start = "import('./main.js').then(({ main }) => main(process.argv[1]))";
    expect(JSON.parse(await node('-e', start, (await newAccount()).token))).toEqual({
      read: ['{"a": "日本"}', 'raw\r\n'],
      listed: ['raw', 'json'],
      left: ['raw'],
      refusal: [410, 'gone'],
    });
  });
}
