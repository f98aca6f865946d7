import { describe, expect, test } from 'vitest';
import { expectSentence } from '../support/client';
import { expectFailure, newUser, WITH_A_CREDENTIAL } from './command';
import { sendByTcp } from './netcat';
import { expectBadRequest } from './pastebin';
import { idIn, urlEncoded } from './site';

const WARNING = 'GitHub token on line 2';

export function credentials({ server, client, newAccount }) {
  const post = (at, body = WITH_A_CREDENTIAL) => client.send('POST', at, {}, body);
  const form = (privacy) =>
    urlEncoded({
      api_option: 'paste',
      api_paste_private: privacy,
      api_paste_code: WITH_A_CREDENTIAL,
    });

  describe('a paste that holds a credential', () => {
    test('gets its warning at each door, with the link where clients look for it', async () => {
      const [curl, haste, php] = [
        await post('/'),
        await post('/documents'),
        await post('/api/api_post.php', form('1')),
      ];
      for (const { status, headers } of [curl, haste, php]) {
        expect([status, headers['x-paste-warnings']]).toEqual([200, WARNING]);
      }
      expect(curl.text + php.text).toMatch(/^http:\S+\nhttp:\S+$/);
      expect(haste.json.warnings).toEqual([{ kind: 'GitHub token', line: 2 }]);

      const [link, warning, advice] = (await sendByTcp(server, WITH_A_CREDENTIAL)).split('\n');
      expect(warning).toBe(`Warning: ${WARNING}`);
      const [, deleteToken] = /X-Delete-Token: ([^']+)'/.exec(advice);
      expect((await client.remove({ ...idIn(link), deleteToken })).status).toBe(204);
    });

    test('is refused in each door’s form when it is public, unless that is allowed', async () => {
      const reason = new RegExp(WARNING);
      expectSentence(await post('/?visibility=public'), 422, reason);
      const { status, json } = await post('/documents?visibility=public');
      expect([status, json]).toEqual([422, { message: expect.stringMatching(reason) }]);
      expectBadRequest(await post('/api/api_post.php', form('0')), reason);
      expect((await post('/api/api_post.php?allowSecrets=true', form('0'))).status).toBe(200);
    });

    test('stops the command when only the server knows that it would be public', async () => {
      const { token, headers } = await newAccount();
      await client.api('PUT', 'account/defaults', headers, { visibility: 'public' });
      const { pastewell, kept } = newUser(server, { PASTEWELL_TOKEN: token });
      expectFailure(await pastewell([], WITH_A_CREDENTIAL), 6, /--allow-secrets/);
      expect(kept()).toEqual([]);
    });
  });
}
