import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { times } from '../support/client';
import { seededBytes } from '../support/scan-samples';
import { expectFailure, newUser } from './command';
import { userInProcess } from './in-process';
import { ACCOUNT_LIMIT, idIn } from './site';

export function commandAccounts({ server, client, metadataAt, newAccount }) {
  const tokenCount = async ({ headers }) =>
    (await client.get('/api/v1/tokens', headers)).json.items.length;

  describe('pastewell with an account', () => {
    test('logs in by password, uses that site and login, and revokes its token on logout', async () => {
      const account = await newAccount();
      const { home, pastewell, succeeds } = newUser(server, { PASTEWELL_URL: '' });
      const login = ['login', `localhost:${server.port}`, '-u', account.username];
      expectFailure(await pastewell(login, 'wrong\n'), 4, /username or password is wrong/);
      await succeeds(login, `${account.password}\n`);
      await succeeds(login, `\ufeff${account.password}\r\n`);
      expect(await tokenCount(account)).toBe(2);
      expect(fs.statSync(path.join(home, '.config/pastewell/logins.json')).mode & 0o777).toBe(
        0o600,
      );

      const link = await succeeds(['-v', 'private'], 'mine');
      expect(await succeeds(['get', link])).toBe('mine');
      await succeeds(['logout']);
      expect(await tokenCount(account)).toBe(1);
      expectFailure(await pastewell(['-v', 'private'], 'text'), 4, /run: pastewell login/);
    });

    test('logs in by token, lists past one page, and deletes a paste made elsewhere', async () => {
      const account = await newAccount();
      const { pastewell, succeeds } = newUser(server);
      expectFailure(await pastewell(['login', '--with-token'], 'wrong'), 4, /token is wrong/);
      await succeeds(['login', '--with-token'], ` ${account.token}\n`);

      const made = await times(102, () => client.create('text', {}, account.headers));
      await succeeds(['delete', made[0].url]);
      const table = await succeeds(['list', '-n', '30']);
      expect(table.split('\n').map((row) => row.split('\t').at(-1))).toEqual(
        Array(30).fill('text'),
      );
      const listed = JSON.parse(await succeeds(['list', '--json', '-n', '500']));
      expect(listed.map(({ id }) => id).sort()).toEqual(
        made
          .slice(1)
          .map(({ id }) => id)
          .sort(),
      );

      await succeeds(['logout']);
      expect(await tokenCount(account)).toBe(1);
    });

    test('finds pastes by their words, and links to the line', async () => {
      const { token } = await newAccount();
      const { pastewell, succeeds, write } = userInProcess(server, { token });
      write({
        'a.sql': '-- orders\nSELECT 1;\nDROP \x1b]0;owned\x07 TABLE\tshop.order_items;\n',
        'src/my notes.txt': 'first\nthe shop has items\n',
        'src/other': 'nothing',
      });
      const [single, folder] = [await succeeds(['a.sql']), await succeeds(['src'])];
      await succeeds(['src/other']);

      const rows = async () =>
        (await succeeds(['list', '--search', 'SHOP', 'items']))
          .split('\n')
          .map((row) => row.split('\t'));
      await expect.poll(rows).toHaveLength(2);
      const [newer, older] = await rows();
      expect([newer[0], newer[6]]).toEqual([
        `${folder}#file=my%20notes.txt&L2`,
        'the shop has items',
      ]);
      expect([older[0], older[6]]).toEqual([
        `${single}#L3`,
        expect.stringMatching(/^DROP\P{Cc}*order_items;$/u),
      ]);
      expect(JSON.parse(await succeeds(['list', '--search', 'drop', '--json']))).toMatchObject([
        { url: single, excerptLine: 3 },
      ]);
      expectFailure(await pastewell(['list', '--search', 'absent']), 0, /None of your pastes/);
      expectFailure(await pastewell(['list', '--search', ' ']), 2, /some words/);
      expectFailure(
        await pastewell(['list', '--search', 'shop'], { token: undefined }),
        4,
        /pastewell login/,
      );
    });

    test('uploads a file that is past the paste limit', async () => {
      const { token, headers } = await newAccount();
      const { pastewell, succeeds, write } = newUser(server, { PASTEWELL_TOKEN: token });
      const bytes = seededBytes(8 * ACCOUNT_LIMIT);
      write('dump.bin', bytes);

      const link = await succeeds(['dump.bin', '-e', 'never']);
      expect(await metadataAt(link, headers)).toMatchObject({
        title: 'dump.bin',
        mine: true,
        expiresAt: null,
      });
      expect((await pastewell(['get', link])).bytes.equals(bytes)).toBe(true);
      await succeeds(['delete', link]);
      expect((await client.raw(idIn(link))).status).toBe(410);
      expectFailure(await pastewell(['dump.bin', '--encrypt']), 1, /limit of 1 MiB.*--encrypt/);
    });
  });
}
