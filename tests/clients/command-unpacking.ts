import fs from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { zipFiles } from '@/lib/shared/files/zip';
import { expectFailure } from './command';
import { userInProcess } from './in-process';

export function commandUnpacking({ server, client, bytesAt }) {
  const FILES = { 'a.txt': 'one', 'dir/b 1#.txt': 'two' };

  async function create(options = {}) {
    const files = Object.entries(FILES).map(([name, content]) => ({ name, content }));
    return (await client.api('POST', 'pastes/json', {}, { files, ...options })).json;
  }

  /** No server sees these names. */
  async function createSealed(names) {
    const files = names.map((name) => ({ name, bytes: Buffer.from('x'), charset: 'utf-8' }));
    const details = { title: null, syntax: null, charset: 'utf-8', files: true };
    const { key, envelope } = await encryptPaste({ ...details, bytes: zipFiles(files, crc32).zip });
    return `${(await client.create(envelope, { encrypted: true })).url}#key=${key}`;
  }

  describe('pastewell get, of several files', () => {
    test('gives a pipe the ZIP, or the one file that the link names', async () => {
      const { pastewell, succeeds, filesIn } = userInProcess(server);
      const { url, rawUrl } = await create();
      expect((await pastewell(['get', url])).bytes).toEqual(await bytesAt(url));
      expect((await pastewell(['get', url, '-o', 'saved'])).err).toMatch(/saved is a ZIP/);
      expect(await succeeds(['get', `${url}#file=dir/b%201%23.txt&L1`])).toBe('two');
      await succeeds(['get', `${rawUrl}/dir/b%201%23.txt`, '-o', 'out/']);
      expect(filesIn('out')).toEqual({ 'dir/b 1#.txt': 'two' });
      expectFailure(await pastewell(['get', `${url}#file=c`]), 3, /no file named c[^]*a\.txt/);
    });

    test('puts a single text in the folder under a name that cannot leave it', async () => {
      const { succeeds, filesIn } = userInProcess(server);
      const { url } = await client.create('text', { title: '../up.txt' });
      await succeeds(['get', url, '-o', 'out/']);
      expect(filesIn('.')).toEqual({ 'out/.._up.txt': 'text' });
    });

    test('replaces a file only with --force, and then not its hard links', async () => {
      const { home, pastewell, succeeds, write, filesIn } = userInProcess(server);
      const { url } = await create();
      write({ 'out/dir/b 1#.txt': 'mine' });
      fs.linkSync(path.join(home, 'out/dir/b 1#.txt'), path.join(home, 'outside'));
      expectFailure(await pastewell(['get', url, '-o', 'out/']), 1, /b 1#.txt[^]*--force/);
      expect(filesIn('out')).toEqual({ 'dir/b 1#.txt': 'mine' });
      await succeeds(['get', url, '-o', 'out/', '--force']);
      expect([filesIn('out'), filesIn('.').outside]).toEqual([FILES, 'mine']);
    });

    test.each([
      ['dir', '../outside'],
      ['a.txt', '../outside/new'],
    ])('does not write through a link at %s', async (name, target) => {
      const { home, pastewell, filesIn } = userInProcess(server);
      for (const folder of ['out', 'outside']) fs.mkdirSync(path.join(home, folder));
      fs.symlinkSync(target, path.join(home, 'out', name));
      const { url } = await create();
      expectFailure(await pastewell(['get', url, '-o', 'out/', '-f']), 1, /symbolic link/);
      expect(filesIn('.')).toEqual({});
    });

    test.each([
      ['../up', /not safe/],
      ['..\\up', /not safe/],
      ['FIRST', /not safe/],
      ['.git/config', /part of .git/],
      ['sub/.GIT./hooks/pre-commit', /part of .git/],
      ['.g\u200cit/config', /part of .git/],
      ['git~1/config', /part of .git/],
    ])('writes nothing, and no patch, if an encrypted paste has %s', async (name, reason) => {
      const { pastewell, filesIn } = userInProcess(server);
      const link = await createSealed(['first', name]);
      expectFailure(await pastewell(['get', link, '-o', 'out/', '--force']), 1, reason);
      expectFailure(await pastewell(['diff', (await create()).url, link]), 1, reason);
      expect(filesIn('.')).toEqual({});
    });

    test('loses no file of a burn paste', async () => {
      const { home, pastewell, succeeds, write, filesIn } = userInProcess(server);
      const keptNames = ({ id }) =>
        Object.keys(unzipSync(fs.readFileSync(path.join(home, `state/${id}.zip`))));
      write({ 'taken/a.txt': 'mine' });
      const refused = await create({ burn: true });
      expectFailure(await pastewell(['get', refused.url, '-o', 'taken/a.txt/x/']), 2, /is a file/);
      expectFailure(await pastewell(['get', refused.url, '-o', 'taken/']), 1, /is kept in/);
      const partly = await create({ burn: true });
      expect(await succeeds(['get', `${partly.url}#file=a.txt`])).toBe('one');
      expect([refused, partly].map(keptNames)).toEqual([Object.keys(FILES), Object.keys(FILES)]);

      await succeeds(['get', (await create({ burn: true })).url, '-o', 'out/']);
      expect([filesIn('out'), Object.keys(filesIn('state')).length]).toEqual([FILES, 2]);
      expect(fs.statSync(path.join(home, 'out/a.txt')).mode & 0o777).toBe(0o600);
    });
  });
}
