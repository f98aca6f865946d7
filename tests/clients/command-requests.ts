import { describe, expect, test } from 'vitest';
import { expectFailure, WITH_A_CREDENTIAL } from './command';
import { userInProcess } from './in-process';
import { ANONYMOUS_LIMIT } from './site';

export function commandRequests({ server, newAccount }) {
  async function newOwner() {
    const { username, token } = await newAccount();
    return { username, ...userInProcess(server, { token }) };
  }

  describe('pastewell and request links', () => {
    test('asks, is sent files by a stranger, and lets them withdraw', async () => {
      const owner = await newOwner();
      const note = 'Run make.\nSend \u202eall of it.';
      const link = await owner.succeeds(['request', 'Your log', '--note', note, '--max-uses', '2']);
      expect(link).toMatch(new RegExp(`^${server.siteUrl}/r/\\w{16}$`));

      // A login that has lapsed is no hindrance, since none is sent.
      const sender = userInProcess(server, { token: 'lapsed' });
      const log = 'x'.repeat(ANONYMOUS_LIMIT + 1);
      sender.write({ 'a.log': log, 'conf/.env': WITH_A_CREDENTIAL });
      const { code, out, err } = await sender.pastewell([
        '--to',
        link,
        '--redact=secrets',
        'a.log',
        'conf',
      ]);
      expect([code, out]).toEqual([0, '']);
      expect(err).toContain(`  > Send <U+202e>all of it.\nOnly ${owner.username} can read`);
      const [, sent] = /pastewell delete (\S+)/.exec(err);
      expectFailure(await sender.pastewell(['get', sent]), 4, /You sent this paste to/);
      expect(await sender.succeeds(['list', '--local'])).toContain(`\tSent to ${owner.username}`);

      owner.write({ own: 'text' });
      await owner.succeeds(['own']);
      for (const which of [[], [link]])
        expect((await owner.succeeds(['list', '--request', ...which])).match(/^\S+/gm)).toEqual([
          sent,
        ]);
      await owner.succeeds(['get', sent, '-o', 'in/']);
      expect(owner.filesIn('in')).toEqual({
        'a.log': log,
        'conf/.env': '# deploy\nTOKEN=[REDACTED]\n',
      });

      expect((await sender.pastewell(['delete', sent])).err).toMatch(/^Withdrew/);
      expect(await owner.succeeds(['list', '--request'])).toBe('');
      await owner.succeeds(['request', '--close', link]);
      expect(await owner.succeeds(['request', '--list'])).toMatch(
        /\tclosed\t1 of 2\t.*\tYour log$/,
      );
      // It has no standard input, so this shows that none is read.
      expectFailure(await sender.pastewell(['--to', link]), 3, /was closed/);
    });

    test('refuses what a link would not take, and spends no use on it', async () => {
      const owner = await newOwner();
      const link = await owner.succeeds(['request', '-t', 'Your log', '--max-bytes', '1KiB']);
      const { pastewell, write } = userInProcess(server);
      write({ large: 'x'.repeat(1025), '.env': WITH_A_CREDENTIAL });
      const send = (...args) => pastewell(['--to', link, ...args]);
      expectFailure(await send('large'), 1, /takes up to 1 KiB/);
      expectFailure(await send('-e', 'never', '.env'), 2, /Shorten --expires/);
      for (const option of ['--encrypt', '--burn', '--password', '--follow', '--visibility=public'])
        expectFailure(await send(option, '.env'), 2, /cannot be used with/);
      expectFailure(await pastewell(['--to', '', '.env']), 2, /Expected a request link/);
      expectFailure(await pastewell(['get', link]), 2, /is a request link/);
      for (const args of [
        ['request', 'Your log'],
        ['request', '--list'],
        ['list', '--request'],
      ])
        expectFailure(await pastewell(args), 4, /run: pastewell login/);

      expect((await send('.env')).err).toMatch(/GitHub token on line 2[^]*Sent to/);
      expectFailure(await send('.env'), 3, /has been used/);
    });

    test.each(['request', 'reads'])('still pastes a file named %s', async (name) => {
      const { succeeds, write } = await newOwner();
      write({ [name]: 'text' });
      expect(await succeeds(['get', await succeeds([name, '-e', '1h'])])).toBe('text');
      expect(await succeeds(['request', 'Your log'])).toContain('/r/');
    });
  });
}
