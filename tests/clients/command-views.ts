// Pastes that only so many, or only members, may read.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY } from '@/lib/shared/units/duration';
import { expectFailure } from './command';
import { userInProcess } from './in-process';
import { ACCOUNT_LIMIT, idIn } from './site';

export function commandViews({ server, newAccount }) {
  describe('pastewell --max-views', () => {
    test('counts the views down, for the reader and for the maker', async () => {
      const [maker, reader] = [userInProcess(server), userInProcess(server)];
      maker.write({ a: 'one', b: 'two' });
      const link = await maker.succeeds(['--max-views', '3', '--encrypt', '--bundle', 'a', 'b']);
      expectFailure(await reader.pastewell(['diff', link, link]), 4, /only 3 times/);
      expectFailure(await reader.pastewell(['reads', link]), 4, /not made on this machine/);

      const first = await reader.pastewell(['get', `${link}&file=a`]);
      expect([first.out, first.err]).toEqual(['one', expect.stringMatching(/ 2 views left\.\n$/)]);
      expect(await maker.succeeds(['list'])).toMatch(/\t2 of 3 left$/);
      expect(await maker.succeeds(['list', '--ended'])).toBe('');
      expect((await reader.pastewell(['get', link, '-o', 'out/'])).err).toContain('1 view left');
      const last = await reader.pastewell(['get', `${link}&file=b`]);
      expect(last.err).toMatch(/the last view.*\n.* is kept in .*\.zip/);

      expectFailure(await reader.pastewell(['get', link]), 3, /last view has been used/);
      expect(await maker.succeeds(['reads', link])).toMatch(/^No views left(\n20\S+Z){3}$/);
      expect(await maker.succeeds(['list', '--ended'])).toMatch(/\t3 of 3 used$/);
    });

    test('uses no view on a path that cannot be written, and tells of reads on deleting', async () => {
      const { token } = await newAccount();
      const { home, pastewell, succeeds, write } = userInProcess(server, { token });
      write({ a: 'text' });
      fs.symlinkSync('no/such', path.join(home, 'dangling'));
      const link = await succeeds(['--max-views', '1000', 'a']);
      const long = 'n'.repeat(300);
      for (const output of ['', 'a/b', 'no/such', 'dangling', 'dangling/', long, `${long}/`])
        expectFailure(await pastewell(['get', link, '-o', output]), 1, /^Cannot write/);
      expect(await succeeds(['list'])).toMatch(/\ta\t1,000 of 1,000 left$/);

      await succeeds(['get', link, '-o', 'copy']);
      const elsewhere = userInProcess(server, { token });
      expect(JSON.parse(await elsewhere.succeeds(['reads', link, '--json'])).viewsLeft).toBe(999);
      expect((await elsewhere.pastewell(['delete', link])).err).toContain('had been read once');
    });

    test('keeps the means to see the reads of a paste that has expired', async () => {
      const { succeeds, write } = userInProcess(server);
      write({ a: 'text' });
      const link = await succeeds(['--burn', '-e', '1h', 'a']);
      const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + DAY);
      onTestFinished(() => clock.mockRestore());
      expect(await succeeds(['list'])).toBe('');
      expect(await succeeds(['list', '--ended'])).toContain(link);
      expect(await succeeds(['reads', idIn(link).id])).toBe('1 view left');
    });

    test('refuses what cannot have a view limit', async () => {
      const { token } = await newAccount();
      const { pastewell, write } = userInProcess(server, { token });
      write({ a: 'text', large: 'x'.repeat(ACCOUNT_LIMIT + 1) });
      const limited = (...args) => pastewell(['--max-views', '2', ...args]);
      expectFailure(await limited('--burn', 'a'), 2, /--burn means one view/);
      expectFailure(await limited('--raw', 'a'), 2, /Drop --raw/);
      expectFailure(await limited('--follow'), 2, /cannot be used with/);
      expectFailure(await limited('--revise', 'abcdefgh', 'a'), 2, /cannot be used with/);
      expectFailure(await limited('large'), 1, /limit of 1 MiB.*drop --max-views\.$/);
      for (const count of ['0', '1001', '1.5'])
        expectFailure(await pastewell(['--max-views', count, 'a']), 2, /from 1 to 1,000/);
    });
  });

  test('a paste for members opens for any account, and tells a stranger to log in', async () => {
    const member = async () => userInProcess(server, { token: (await newAccount()).token });
    const [maker, reader, stranger] = [await member(), await member(), userInProcess(server)];
    maker.write({ a: 'one\n', b: 'two\n' });
    const { url, rawUrl } = JSON.parse(await maker.succeeds(['-v', 'members', '--json', 'a']));
    const second = await maker.succeeds(['--revise', url, 'b']);

    expect(await reader.succeeds(['get', rawUrl])).toBe('one');
    expect(await reader.succeeds(['get', '--latest', url])).toBe('two');
    expect(await reader.succeeds(['diff', url, second])).toContain('-one\n+two');
    await reader.succeeds(['get', url, '-o', 'copy']);
    expect(fs.statSync(path.join(reader.home, 'copy')).mode & 0o077).toBe(0);

    const login = new RegExp(`run: pastewell login ${server.siteUrl}$`);
    for (const line of [
      `get ${url}`,
      `get ${rawUrl}`,
      `diff ${url} ${second}`,
      `--revise ${url}`,
      '-v members',
    ])
      expectFailure(await stranger.pastewell(line.split(' ')), 4, login);
  });
}
