import { describe, expect, test } from 'vitest';
import { decryptPaste } from '@/lib/shared/encryption/encryption';
import { withPassword } from '../support/client';
import { expectFailure, newUser } from './command';
import { userInProcess } from './in-process';
import { ACCOUNT_LIMIT, idIn } from './site';

export function commandVersions({ server, client, metadataAt, newAccount }) {
  describe('pastewell --revise', () => {
    test('keeps the title, and the language unless a new name has one', async () => {
      const { pastewell, succeeds, write } = userInProcess(server);
      write({ 'a.txt': 'one', notes: 'two', 'b.rs': 'three' });
      const first = await succeeds(['a.txt', '-s', 'python', '-t', 'fix.js']);
      let link = first;
      for (const [file, syntax] of [
        ['a.txt', 'python'],
        ['notes', 'python'],
        ['b.rs', 'rust'],
      ]) {
        link = await succeeds(['--revise', link, file]);
        expect(await metadataAt(link)).toMatchObject({ title: 'fix.js', fileName: file, syntax });
      }
      expect(await pastewell(['get', first])).toMatchObject({
        out: 'one',
        err: expect.stringMatching(/version 1.*--latest/),
      });
      expect(await pastewell(['get', '--latest', first])).toMatchObject({ out: 'three', err: '' });
      expect(await succeeds(['list'])).toMatch(new RegExp(`^${link}\t.*\tfix.js$`));
    });

    test('keeps the key and the password, and what only the envelope knows', async () => {
      const { pastewell, succeeds, write, filesIn } = userInProcess(server, { password: 'sésame' });
      write({ a: 'one', b: 'two' });
      const first = await succeeds(['-Ep', '-t', 'the plan', '-s', 'go', 'a']);
      const [url, key] = first.split('#key=');
      expectFailure(await pastewell(['--revise', url, 'b']), 4, /has no key/);
      const second = await succeeds(['--revise', first, 'b']);
      const { bytes } = await client.reveal(idIn(second), withPassword('sésame'));
      const opened = await decryptPaste(new Uint8Array(bytes), key);
      expect(opened).toMatchObject({ title: 'the plan', syntax: 'go' });
      await succeeds(['--revise', second, '--bundle', 'a', 'b']);
      await succeeds(['get', '--latest', first, '-o', 'out/']);
      expect(filesIn('out')).toEqual({ a: 'one', b: 'two' });
      expect(JSON.stringify(filesIn('state'))).not.toMatch(new RegExp(`the plan|${key}`));
    });

    test("edits an account's folder from another machine, and says which files went", async () => {
      const { token, headers } = await newAccount();
      const [maker, editor] = [userInProcess(server, { token }), userInProcess(server, { token })];
      maker.write({ a: '1', b: '2', c: '3' }, 'repro');
      editor.write({ 'new/a': '4', 'new/d.py': '5', big: 'x'.repeat(ACCOUNT_LIMIT + 1) });
      const first = await maker.succeeds(['repro', '-s', 'go', '-v', 'private']);
      expectFailure(await editor.pastewell(['--revise', first, 'big']), 1, /limit of 1 MiB/);
      const { out, err } = await editor.pastewell(['--revise', first, 'new']);
      expect(err).toMatch(/no longer has:\n {2}b\n {2}c\n$/);
      expect(await metadataAt(out, headers)).toMatchObject({
        title: 'repro',
        files: [{ syntax: 'go' }, { syntax: 'python' }],
      });
      expect((await maker.succeeds(['list'])).split('\n')).toHaveLength(1);
    });

    test('explains a conflict without trying again, and keeps what was piped in', async () => {
      const { pastewell, read } = newUser(server);
      const { id, url, deleteToken } = await client.create('one');
      const newer = await client.create('two', { revises: id }, { 'X-Delete-Token': deleteToken });
      const lost = await pastewell(['--revise', url, '--delete-token', deleteToken], 'mine');
      expectFailure(lost, 1, new RegExp(`^The input is kept[^]*newer[^]*--revise '${newer.url}'`));
      expect(String(read('.local/state/pastewell/unsent'))).toBe('mine');
    });

    test('uses the token of an earlier version, and refuses what a version cannot be', async () => {
      const { pastewell, succeeds, write } = userInProcess(server);
      write({ a: 'text' });
      const { id, deleteToken } = JSON.parse(await succeeds(['--json', 'a']));
      const { url } = await client.create(
        'two',
        { revises: id },
        { 'X-Delete-Token': deleteToken },
      );
      const burn = await succeeds(['--burn', 'a']);
      expectFailure(await pastewell(['--revise', burn, 'a']), 2, /has no versions/);
      expectFailure(await pastewell(['--revise', url, '-E', 'a']), 2, /Drop --encrypt/);
      expectFailure(await pastewell(['--revise', url, 'a', 'a']), 2, /add --bundle/);
      const other = await client.create('text');
      expectFailure(await pastewell(['--revise', other.url, 'a']), 4, /not made on this machine/);
      const third = await succeeds(['--revise', url, 'a']);
      expect((await succeeds(['list'])).match(/^\S+/gm)).toEqual([third, burn]);
    });

    test('deletes one version or all, and says how many', async () => {
      const { pastewell, succeeds, write } = userInProcess(server);
      write({ a: 'text' });
      const links = [await succeeds(['a'])];
      while (links.length < 4) links.push(await succeeds(['--revise', links.at(-1), 'a']));
      expect((await pastewell(['delete', '--only', links[3]])).err).toMatch(
        /kept 3 other versions/,
      );
      expect((await succeeds(['list'])).match(/^\S+/gm)).toEqual([links[2]]);
      const latest = JSON.parse(await succeeds(['get', '--latest', '--json', links[3]]));
      expect(latest.url).toBe(links[2]);
      const newest = new RegExp(`The newest is \\S+/${latest.id}`);
      expectFailure(await pastewell(['--revise', links[3], 'a']), 3, newest);
      expect((await pastewell(['delete', links[1]])).err).toMatch(
        /Deleted \w+ and 2 other versions/,
      );
      expect((await client.raw(idIn(links[0]))).status).toBe(410);
      expect(await succeeds(['list', '--json'])).toBe('[]');
    });
  });
}
