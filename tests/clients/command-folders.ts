import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { decryptPaste } from '@/lib/shared/encryption/encryption';
import { unzipFiles } from '@/lib/shared/files/zip';
import { has } from '../support/programs';
import { expectFailure, WITH_A_CREDENTIAL } from './command';
import { anyName, canShareAPaste, userInProcess } from './in-process';
import { ACCOUNT_LIMIT, AWKWARD, run } from './site';

const asLatin1 = (entries) =>
  Object.fromEntries(entries.map(([name, bytes]) => [name, Buffer.from(bytes).toString('latin1')]));

export function commandFolders({ server, bytesAt, metadataAt, newAccount }) {
  const namesAt = async (link) => (await metadataAt(link)).files.map(({ name }) => name);
  const decrypted = async (link) =>
    decryptPaste(new Uint8Array(await bytesAt(link)), link.split('#key=')[1]);

  describe('pastewell FOLDER', () => {
    test('any files come back the same, from the ZIP and from get', async () => {
      const { token } = await newAccount();
      const contents = fc.oneof(fc.uint8Array(), fc.constantFrom('', ...Object.values(AWKWARD)));
      const sets = fc
        .array(fc.tuple(anyName, contents), { minLength: 2, maxLength: 8 })
        .filter((files) => canShareAPaste(files.map(([name]) => name)));
      const comesBack = fc.asyncProperty(sets, fc.boolean(), async (files, encrypts) => {
        const { succeeds, write, filesIn } = userInProcess(server, { token });
        write(Object.fromEntries(files), 'in');
        const link = await succeeds(['in', ...(encrypts ? ['--encrypt'] : [])]);
        const zip = encrypts ? (await decrypted(link)).bytes : await bytesAt(link);
        expect(asLatin1(Object.entries(unzipSync(zip)))).toEqual(asLatin1(files));
        await succeeds(['get', link, '-o', 'out/']);
        expect(filesIn('out')).toEqual(asLatin1(files));
      });
      await fc.assert(comesBack, { seed: 1, numRuns: 25 });
    });

    test('makes one paste with --bundle, and gives each file its charset and language', async () => {
      const { token } = await newAccount();
      const { home, succeeds, write } = userInProcess(server, { token });
      const png = Buffer.from('\x89PNG\r\n\x1a\n\0\0', 'latin1');
      write({ 'b.py': AWKWARD['UTF-16'], 'src/a.rs': AWKWARD['Windows-1252'], 'src/c.png': png });
      const expected = [
        { name: 'src/a.rs', syntax: 'rust', charset: 'windows-1252' },
        { name: 'src/c.png', charset: null, imageType: 'image/png' },
        { name: 'b.py', syntax: 'python', charset: 'utf-16le' },
      ];
      const link = await succeeds(['--bundle', 'src', './b.py', 'src/a.rs']);
      expect(await metadataAt(link)).toMatchObject({ title: null, files: expected });
      const sealed = await decrypted(
        await succeeds(['-E', '--bundle', `${home}/src`, `${home}/b.py`]),
      );
      expect([sealed.files, unzipFiles(sealed.bytes)]).toMatchObject([true, expected]);
      expect((await succeeds(['b.py', 'src'])).split('\n')).toHaveLength(2);
    });

    test('an encrypted single text is still the plain envelope that the first release reads', async () => {
      const { succeeds, write } = userInProcess(server);
      write({ 'hi.py': 'print("hi")\n' }, 'one');
      for (const given of ['one/hi.py', 'one']) {
        const link = await succeeds(['-E', given]);
        expect((await bytesAt(link)).toString('latin1', 0, 4)).toBe('PWE\x01');
        expect(await decrypted(link)).toEqual({
          ...{ title: 'hi.py', fileName: 'hi.py', syntax: 'python', charset: 'utf-8' },
          bytes: new TextEncoder().encode('print("hi")\n'),
        });
      }
    });

    test.runIf(has('git'))('leaves out what git does', async () => {
      const { home, pastewell, succeeds, write } = userInProcess(server);
      const names = ['a.log', 'keep.log', 'top', 'only-here', 'mine', 'a.txt', 'cache', 'x y'];
      const folders = ['', 'build/', 'b[1]/', 'sub/', 'sub/build/', 'sub/b[1]/', 'sub/cache.d/'];
      for (const folder of folders)
        write(Object.fromEntries(names.map((name) => [name, 'text'])), `repo/app/${folder}`);
      await run('git', ['init', '-q', 'repo'], { cwd: home });
      write({
        '.gitignore': '*\n',
        'repo/.git/info/exclude': 'mine\n',
        'repo/.gitignore': '\ufeff*.log\r\n# note\r\nbuild/\r\nb?1?/\r\n/app/top\r\ncache*/\r\n',
        'repo/app/.gitignore': '!keep.log\n/only-here\nsub/**/x y  \n',
        'repo/app/sub/.gitignore': '!build/\n!b*]\nkeep.log',
      });
      const git = ['-c', 'core.excludesFile=', 'ls-files', '-oz', '--exclude-standard'];
      for (const folder of ['repo', 'repo/app/sub', 'repo/app/sub/build']) {
        const { out } = await run('git', git, { cwd: path.join(home, folder) });
        const sent = await namesAt(await succeeds([folder]));
        expect(sent.sort()).toEqual(out.split('\0').slice(0, -1).sort());
      }
      expectFailure(await pastewell(['repo/app/build']), 1, /Git ignores all of/);
    });

    test('says what it sends and what it leaves out, and follows no link', async () => {
      const { home, pastewell, write } = userInProcess(server);
      write({ outside: 'text' });
      const files = {
        '.git/HEAD': 'x',
        '.gitignore': 'x\r.env',
        '.env': 'x',
        'a\x1b[2J\n': 'x',
        b: '',
      };
      write(files, 'repro');
      fs.symlinkSync('../outside', path.join(home, 'repro/link'));
      fs.symlinkSync('..', path.join(home, 'repro/up'));
      const { out, err } = await pastewell(['repro/']);
      expect(err.split('\n')).toEqual([
        'Left out:',
        '  .env (ignored by git)',
        "  .git/ (git's own data)",
        '  a␛[2J  (its name has a control character)',
        '  link (a symbolic link)',
        '  up (a symbolic link)',
        'Sending 2 files, 6 bytes:',
        '  .gitignore (6 bytes)',
        '  b (0 bytes)',
        '',
      ]);
      expect([(await metadataAt(out)).title, await namesAt(out)]).toEqual([
        'repro',
        ['.gitignore', 'b'],
      ]);
    });

    test('names the file of each credential', async () => {
      const { pastewell, write } = userInProcess(server);
      const utf16 = Buffer.from(`\ufeff${WITH_A_CREDENTIAL}`, 'utf16le');
      write({ a: 'text', b: WITH_A_CREDENTIAL.repeat(11), 'z/c.env': utf16 }, 'in');
      expectFailure(
        await pastewell(['in', '-v', 'public']),
        6,
        /line 2 of b\n[^]*more in z\/c.env/,
      );
    });

    test('refuses what cannot be one paste', async () => {
      const { token } = await newAccount();
      const { home, pastewell, succeeds, write } = userInProcess(server, { token });
      write(Object.fromEntries(Array.from({ length: 100 }, (_, at) => [at, 'x'])), 'many');
      expect(await namesAt(await succeeds(['many']))).toHaveLength(100);
      write({
        'many/more': 'x',
        'big/a': 'x'.repeat(ACCOUNT_LIMIT),
        'big/b': 'x',
        '.git/config': 'x',
      });
      expectFailure(await pastewell(['many']), 1, /over 100 files/);
      expectFailure(await pastewell(['big']), 1, /limit of 1 MiB/);
      fs.truncateSync(path.join(home, 'big/b'), 2 ** 27);
      expectFailure(await pastewell(['big']), 1, /With b, the files are over 100 MiB/);
      expectFailure(await pastewell(['--bundle', 'big/a', '.git/config']), 1, /part of .git/);
      expectFailure(await pastewell(['--bundle']), 2, /Name the files/);
      expectFailure(await pastewell(['--bundle', 'big/a', '-']), 2, /- is neither/);
      fs.mkdirSync(path.join(home, 'empty'));
      expectFailure(await pastewell(['empty']), 1, /no files to paste/);
    });
  });
}
