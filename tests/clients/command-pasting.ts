import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { decryptPaste } from '@/lib/shared/encryption/encryption';
import { unzipFiles } from '@/lib/shared/files/zip';
import { withPassword } from '../support/client';
import { root } from '../support/data-dir';
import { expectFailure, newUser, WITH_A_CREDENTIAL } from './command';
import { ANONYMOUS_LIMIT, AWKWARD, idIn, run } from './site';

/** By static imports, through the chunks that it shares with the server. */
function packagesLoadedBy(file) {
  const imports = fs.readFileSync(file, 'utf8').matchAll(/^(?:import|\}) .*?"(?!node:)(.+)";$/gm);
  return [...imports].flatMap(([, name]) =>
    name.startsWith('.') ? packagesLoadedBy(path.join(file, '..', name)) : [name],
  );
}

export function commandPasting({ server, client, bytesAt, metadataAt, pastesMade }) {
  describe('pastewell', () => {
    test('pastes standard input, prints the link alone, and gets the same bytes back', async () => {
      const { pastewell } = newUser(server);
      const made = await pastewell([], AWKWARD['UTF-16']);
      expect([made.out, made.err]).toEqual([`${server.siteUrl}/${idIn(made.out).id}\n`, '']);
      expect((await pastewell(['get', made.out])).bytes).toEqual(AWKWARD['UTF-16']);
    });

    test('names the encoding with --charset, inside the envelope too', async () => {
      const { pastewell } = newUser(server);
      const bytes = Buffer.of(0xb1);
      const plain = await pastewell(['--charset', 'Latin2'], bytes);
      expect((await metadataAt(plain.out)).charset).toBe('iso-8859-2');
      const { out } = await pastewell(['--charset', 'Latin2', '--encrypt'], bytes);
      const opened = await decryptPaste(
        new Uint8Array(await bytesAt(out)),
        out.trim().split('#key=')[1],
      );
      expect(opened.charset).toBe('iso-8859-2');
    });

    test('pastes each file under its name', async () => {
      const { succeeds, write } = newUser(server);
      const files = Object.entries(AWKWARD).map(([name, bytes]) => [`${name} 日本.py`, bytes]);
      for (const [name, bytes] of files) write(name, bytes);
      const links = (await succeeds(files.map(([name]) => name))).split('\n');
      for (const [at, [title, bytes]] of files.entries()) {
        expect(await bytesAt(links[at])).toEqual(bytes);
        expect(await metadataAt(links[at])).toMatchObject({ title, syntax: 'python' });
      }
    });

    test('passes on every option', async () => {
      const { succeeds } = newUser(server);
      const original = await client.create('text', { visibility: 'public' });
      const options = [
        '-e',
        'Never',
        '-v',
        'Public',
        '-s',
        'C++',
        '-t',
        'a&b',
        '--fork-of',
        original.url,
      ];
      const made = JSON.parse(await succeeds([...options, '--json'], 'text'));
      expect(Object.keys(made).sort()).toEqual(Object.keys(original).sort());
      expect(JSON.parse(await succeeds(['--json', 'get', made.id]))).toMatchObject({
        expiresAt: null,
        visibility: 'public',
        syntax: 'cpp',
        title: 'a&b',
        forkOf: original.id,
      });

      const raw = await succeeds(['--raw'], 'bytes');
      expect(raw).toContain(`${server.contentUrl}/raw/`);
      expect(await succeeds(['get', raw])).toBe('bytes');
    });

    test('encrypts, and uses up a burn paste only with the right key and password', async () => {
      const { pastewell, succeeds, kept, read } = newUser(server);
      const password = { PASTEWELL_PASSWORD: 'clé 日本' };
      const link = await succeeds(['-Ebp', '-t', 'the plan'], AWKWARD['Windows-1252'], password);
      const [url, key] = link.split('#key=');
      const remembered = kept().filter((file) => file.endsWith('.json'));
      expect(fs.readFileSync(remembered[0], 'utf8')).not.toMatch(new RegExp(`${key}|the plan`));

      const wrongKey = `${url}#key=${'A'.repeat(key.length)}`;
      expectFailure(await pastewell(['get', url], '', password), 4, /has no key/);
      expectFailure(
        await pastewell(['get', wrongKey], '', password),
        4,
        /key in the link is wrong/,
      );
      expectFailure(await pastewell(['get', link]), 4, /PASTEWELL_PASSWORD/);
      expectFailure(
        await pastewell(['get', link], '', { PASTEWELL_PASSWORD: 'no' }),
        4,
        /not the password/,
      );
      expectFailure(
        await pastewell(['get', link, '-o', 'no/such'], '', password),
        1,
        /Cannot write/,
      );
      expect(await metadataAt(url, withPassword('clé 日本'))).toMatchObject({
        encrypted: true,
        burn: true,
      });

      await succeeds(['get', `${link}&L2`, '-o', 'plan.txt'], '', password);
      expect(read('plan.txt')).toEqual(AWKWARD['Windows-1252']);
      expectFailure(await pastewell(['get', link], '', password), 3, /has been read/);
    });

    test.runIf(process.platform === 'linux')(
      'keeps a burnt paste that it could not write out',
      async () => {
        const { pastewell, read } = newUser(server);
        const { id, url } = await client.create('only once', { burn: true });
        expectFailure(await pastewell(['get', url, '-o', '.']), 2, /is a folder/);
        expectFailure(
          await pastewell(['get', url, '-o', '/dev/full']),
          1,
          /is kept in [^]*Cannot write/,
        );
        expect(String(read(`.local/state/pastewell/${id}`))).toBe('only once');
      },
    );

    test('remembers delete tokens privately, lists those pastes, and deletes them', async () => {
      const state = fs.mkdtempSync(path.join(server.folder, 'state-'));
      const { pastewell, succeeds } = newUser(server, { XDG_STATE_HOME: state });
      const [older, newer] = [await succeeds(['-t', 'older'], 'a'), await succeeds([], 'bb')];
      const modes = fs
        .readdirSync(state, { recursive: true })
        .map((name) => fs.statSync(path.join(state, name)).mode & 0o777);
      expect(modes.sort()).toEqual([0o600, 0o600, 0o700, 0o700]);
      expect(await succeeds(['list'])).toMatch(
        new RegExp(`^${newer}\t2 bytes\t.*\tbb\n${older}\t1 byte\t.*\tolder$`),
      );

      await succeeds(['delete', older, idIn(newer).id]);
      expect((await client.raw(idIn(older))).status).toBe(410);
      expect(await succeeds(['list', '--json'])).toBe('[]');

      const other = await client.create('text');
      expectFailure(await pastewell(['delete', other.url]), 4, /not made on this machine/);
      await succeeds(['delete', other.rawUrl, '--delete-token', other.deleteToken]);
      expect((await client.raw(other)).status).toBe(410);

      const burn = await client.create('text', { burn: 'true' });
      await client.reveal(burn);
      const late = await pastewell([
        'delete',
        `${server.siteUrl}/delete#${burn.id}.${burn.deleteToken}`,
      ]);
      expect([late.code, late.err]).toEqual([0, expect.stringContaining('had already been read')]);
    });

    test('with nobody to ask, publishes no credential, and warns of an unlisted one', async () => {
      const { pastewell, succeeds, kept } = newUser(server);
      const before = await pastesMade();
      const utf16 = Buffer.from(`\ufeff${WITH_A_CREDENTIAL}`, 'utf16le');
      const refused = await pastewell(['-v', 'public'], utf16);
      expectFailure(refused, 6, /GitHub token on line 2[^]*--allow-secrets/);
      expect(refused.err).not.toContain('ghp_');
      expect([await pastesMade(), kept()]).toEqual([before, []]);

      const unlisted = await pastewell([], WITH_A_CREDENTIAL);
      expect([unlisted.code, unlisted.err.match(/line 2/g)]).toEqual([0, ['line 2']]);
      const allowed = await succeeds(['-v', 'public', '--allow-secrets'], WITH_A_CREDENTIAL);
      expect(String(await bytesAt(allowed))).toBe(WITH_A_CREDENTIAL);
    });

    test('masks before it sends with --redact, which does not swallow a file name', async () => {
      const { pastewell, succeeds, write } = newUser(server);
      write('a.log', `${WITH_A_CREDENTIAL}10.0.0.1`);
      write('b.log', '10.0.0.2 10.0.0.1');
      const masked = '# deploy\nTOKEN=[REDACTED]\n<ip-1>';
      const made = await pastewell(['-v', 'public', '--redact', 'a.log']);
      expect(made.err).toBe('Masked in a.log: GitHub token (1), IP address (1)\n');
      expect(String(await bytesAt(made.out))).toBe(masked);

      const link = await succeeds(['-E', '--bundle', '--redact=all', 'a.log', 'b.log']);
      const opened = await decryptPaste(
        new Uint8Array(await bytesAt(link)),
        link.split('#key=')[1],
      );
      const texts = unzipFiles(opened.bytes).map(({ bytes }) => String(Buffer.from(bytes)));
      expect(texts).toEqual([masked, '<ip-2> <ip-1>']);
    });

    test('keeps piped input that the server refuses', async () => {
      const { pastewell, read } = newUser(server);
      const long = 'x'.repeat(ANONYMOUS_LIMIT + 1);
      expectFailure(
        await pastewell([], long),
        1,
        /is kept in [^]*limit of 64 KiB.*pastewell login/,
      );
      expect(String(read('.local/state/pastewell/unsent'))).toBe(long);
    });

    test.each([
      ['--expires 1M', 2, /minutes or months/],
      ['--charset utf-7', 2, /Expected one of utf-8, /],
      ['--redact=ips', 2, /Expected secrets, personal or all/],
      ['--brun', 2, /Did you mean --burn/],
      ['lsit', 2, /no file or command named lsit/],
      ['--password', 2, /Set PASTEWELL_PASSWORD/],
      ['--raw --burn', 2, /Drop --raw/],
      ['--server http://localhost:1/path', 2, /no path/],
      ['get not-a-link', 2, /link or id/],
      ['get abcdefgh', 3, /no paste at this link/],
      ['-', 1, /is empty/],
    ])('%s exits with %i and says why', async (line, code, reason) => {
      expectFailure(await newUser(server).pastewell(line.split(' ')), code, reason);
    });

    test('has no server of its own accord, and loads none of the server’s packages', async () => {
      const { pastewell } = newUser(server, { PASTEWELL_URL: '' });
      expectFailure(await pastewell([], 'text'), 2, /No server is set/);
      const packages = packagesLoadedBy(path.join(root, 'dist/cli.js'));
      expect([...new Set(packages)].sort()).toEqual(['commander', 'iconv-lite']);
    });

    test.each(['pastewell', 'pastewell.mjs'])(
      'as the site’s one file, %s, needs only Node',
      async (name) => {
        const { home, write } = newUser(server);
        write(name, (await client.get('/pastewell.js')).bytes);
        const { out, err } = await run(process.execPath, [name], {
          input: 'text',
          cwd: home,
          env: { HOME: home },
        });
        expect([err, String(await bytesAt(out))]).toEqual(['', 'text']);
      },
    );
  });
}
