import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withPassword } from '../support/client';
import { available, findProgram } from '../support/programs';
import { newUser, WITH_A_CREDENTIAL } from './command';
import { ACCOUNT_LIMIT, idIn } from './site';

export function commandTerminal({ server, client, bytesAt, newAccount, pastesMade }) {
  const hasScript = available(
    "util-linux's script",
    process.platform === 'linux' && findProgram('script'),
  );

  describe.skipIf(!hasScript)('pastewell on a terminal', () => {
    test('asks before it sends a credential, even when the text is piped in', async () => {
      const { onTerminal, write } = newUser(server);
      write('deploy.env', WITH_A_CREDENTIAL);
      const answer = (typed) =>
        onTerminal('cat deploy.env | pastewell', [['anyway? [y/N]', typed]]);

      const before = await pastesMade();
      expect((await answer('\r')).code).toBe(6);
      expect((await answer('\x03')).screen).toContain('Cancelled');
      expect(await pastesMade()).toBe(before);
      expect(String(await bytesAt((await answer('y\r')).link))).toBe(WITH_A_CREDENTIAL);
      expect(String(await bytesAt((await answer('r\r')).link))).toBe(
        '# deploy\nTOKEN=[REDACTED]\n',
      );
    });

    test('keeps a burn paste whose output could not be written', async () => {
      const { onTerminal } = newUser(server);
      const { url } = await client.create('the only copy', { burn: true });
      const { code, screen } = await onTerminal(`pastewell get ${url} >/dev/full`);
      expect([code, fs.readFileSync(/kept in (\S+)/.exec(screen)[1], 'utf8')]).toEqual([
        1,
        'the only copy',
      ]);
    });

    test('asks for passwords, and does not show them', async () => {
      const { onTerminal } = newUser(server);
      const made = await onTerminal('echo hidden text | pastewell -p', [
        ['Password for the paste', 'sésame\r'],
        ['Once more', 'sésame\r'],
      ]);
      expect((await client.reveal(idIn(made.link), withPassword('sésame'))).text).toBe(
        'hidden text\n',
      );
      const got = await onTerminal(`pastewell get ${made.link}`, [['Password', 'sésame\r']]);
      expect(got.screen).toContain('hidden text');

      const { username, password } = await newAccount();
      const login = await onTerminal('pastewell login', [
        ['Username', `${username}\r`],
        ['Password', `${password}\r`],
      ]);
      expect(login.screen).toContain(`as ${username}`);
      expect(made.screen + got.screen + login.screen).not.toMatch(new RegExp(`sésame|${password}`));
    });

    test('shows a paste’s colours, and none of its commands', async () => {
      const { url } = await client.create('\x1b[31mred\x1b]52;c;eA==\x07\x1b[2J\rover\u202e\r\n');
      const { screen } = await newUser(server).onTerminal(`pastewell get ${url}`);
      expect(screen).toBe('\x1b[31mred␛]52;c;eA==␇␛[2J␍over<U+202e>\r\n\x1b[0m');
    });

    test('shows several files under their names, and asks before it replaces one', async () => {
      const { onTerminal, read, write } = newUser(server);
      const files = [
        { name: 'a\u202e.txt', content: 'one\x1b[2J' },
        { name: 'b.txt', content: 'two\n' },
      ];
      const { url } = (await client.api('POST', 'pastes/json', {}, { files })).json;
      write('b.txt', 'mine');
      const { screen } = await onTerminal(`pastewell get ${url}; pastewell get ${url} -o ./`, [
        ['Replace them? [y/N]', 'y\r'],
      ]);
      expect(screen).toMatch(/^==> a<U\+202e>.txt <==\r\none␛\[2J[^]*==> b.txt <==\r\ntwo/);
      expect(String(read('b.txt'))).toBe('two\n');
    });

    test('draws a progress bar for a large upload, and clears it', async () => {
      const { onTerminal, write } = newUser(server, {
        PASTEWELL_TOKEN: (await newAccount()).token,
      });
      write('large.txt', 'x'.repeat(2 * ACCOUNT_LIMIT));
      const { screen } = await onTerminal('pastewell large.txt');
      expect(screen).toContain('[##########----------] 50% of 2 MiB');
      expect(screen).toMatch(/\r\x1b\[Khttp:\S+\r\n$/);
    });
  });
}
