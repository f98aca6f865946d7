import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { accountsOf, answer } from '../support/accounts';
import { expectFailure, newUser } from './command';

export function commandLines({ server, client, newAccount }) {
  describe('pastewell get --lines', () => {
    const TEXT = 'one\r\ntwo\r\nthree';

    test('cuts an encrypted paste, and keeps the whole after its last view', async () => {
      const { pastewell, succeeds } = newUser(server);
      const link = await succeeds(['--encrypt', '--max-views', '2'], TEXT);
      expectFailure(await pastewell(['get', link, '--lines', '3-2']), 2, /10 or 10-20/);
      expect((await pastewell(['get', link, '--lines', '2'])).out).toBe('two\r\n');
      const last = await pastewell(['get', link, '--lines', '4']);
      expectFailure(last, 1, /no line 4: the text has 3 lines/);
      expect(fs.readFileSync(/is kept in (.+)/.exec(last.err)[1], 'utf8')).toBe(TEXT);
    });

    test('takes one file of several, and the range in a link', async () => {
      const { pastewell } = newUser(server);
      const files = ['a', 'b'].map((name) => ({ name, content: name + TEXT }));
      const { url, rawUrl } = await answer(client.api('POST', 'pastes/json', {}, { files }), 201);
      expectFailure(await pastewell(['get', url, '--lines', '1']), 2, /#file=NAME[^]*a\n {2}b/);
      expect((await pastewell(['get', `${rawUrl}/b?lines=1`])).out).toBe('bone\r\n');
    });

    test('has the site cut a large upload, behind its password', async () => {
      const { reserve, complete } = accountsOf({ server, client });
      const { headers } = await newAccount();
      const body = `${'filler\n'.repeat(200_000)}${TEXT}`;
      const file = await reserve({ ...headers, 'X-Paste-Password': 'pw' }, { size: body.length });
      await client.send('PUT', file.uploadUrl, {}, body);
      await answer(complete(headers, file));
      const { pastewell } = newUser(server, { PASTEWELL_PASSWORD: 'pw' });
      const got = await pastewell(['get', file.url, '--lines', '200002-300000']);
      expect(got).toMatchObject({ code: 0, out: 'two\r\nthree' });
    });
  });
}
