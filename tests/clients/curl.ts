import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseDeleteLink } from '@/lib/shared/paste/delete-link';
import { answer } from '../support/accounts';
import { CURL, expectSentence, withPassword } from '../support/client';
import { has } from '../support/programs';
import { WITH_A_CREDENTIAL } from './command';
import { ACCOUNT_LIMIT, ANONYMOUS_LIMIT, AWKWARD, idIn, multipart, MULTIPART, run } from './site';

export function curl({ server, client, bytesAt, metadataAt, newAccount }) {
  const send = (args, input = '', at = '/') =>
    run('curl', ['-q', '-sS', ...args, server.siteUrl + at], { input, cwd: server.folder });

  describe.skipIf(!has('curl'))('curl', () => {
    test.each([
      ['--data-binary @-'],
      ['-F file=@-'],
      ['-F f:1=<-'],
      ['-F sprunge=<-'],
      ['-F clbin=<-'],
      ['-F c=@-'],
      ['-T -'],
    ])('%s prints the link alone, and keeps the bytes', async (form) => {
      for (const bytes of Object.values(AWKWARD)) {
        const { out } = await send(form.split(' '), bytes);
        expect(out).toMatch(new RegExp(`^${server.siteUrl}/\\w{16}\n$`));
        expect(await bytesAt(out)).toEqual(bytes);
        expect((await metadataAt(out)).title).toBeNull();
      }
    });

    test.each(['main.rs', 'résumé "日本" 100%.rs', 'a+b.rs'])('%s is the title', async (name) => {
      fs.writeFileSync(path.join(server.folder, name), 'text');
      for (const args of [
        ['-T', name],
        ['-F', `file=@${name}`],
      ]) {
        const { out } = await send(args);
        expect(await metadataAt(out)).toMatchObject({ title: name, syntax: 'rust' });
      }
    });

    test('takes options from the query and from fields, ahead of the file name', async () => {
      const args = ['-F', 'file=@-;filename=a.rs', '-F', 'title=日本', '-F', 'visibility=Public'];
      const { out } = await send(args, 'text', '/?expires=never');
      expect(await metadataAt(out)).toMatchObject({
        title: '日本',
        visibility: 'public',
        expiresAt: null,
      });
    });

    test('hears why a paste is too large, however it is sent', async () => {
      for (const form of ['--data-binary @-', '-F file=@-', '-T -']) {
        const fits = await send(form.split(' '), 'x'.repeat(ANONYMOUS_LIMIT));
        expect(await bytesAt(fits.out)).toHaveLength(ANONYMOUS_LIMIT);
        for (const size of [ANONYMOUS_LIMIT + 1, 40 * ANONYMOUS_LIMIT]) {
          const { out } = await send([...form.split(' '), '-w', '%{http_code}'], 'x'.repeat(size));
          expect(out).toMatch(/over the limit of 64 KiB.*\n413$/);
        }
      }
    });

    test('with nothing to send is told how, while a browser gets the editor', async () => {
      const { out } = await send([]);
      expect(out).toContain(`curl --data-binary @- ${server.siteUrl}\n`);
      expect(out).toContain(`nc localhost ${server.netcatPort}\n`);
      expect(out).toContain('64 KiB');
      expect((await client.get('/', CURL)).headers['cache-control']).toBe('no-store');
      expect((await client.get('/')).headers['content-type']).toContain('text/html');
    });
  });

  describe.skipIf(!has('curl'))('curl and a request link', () => {
    async function newLink(fields) {
      const { username, headers } = await newAccount();
      const { id } = await answer(client.api('POST', 'requests', headers, fields), 201);
      return { username, headers, at: `/r/${id}` };
    }
    const sentIn = (out) => parseDeleteLink(/\S+\/delete#\S+/.exec(out)[0]);

    test('is told what to send, and sends it in every form', async () => {
      const note = 'Run make.\r\nSend \u202eall of it.';
      const { username, headers, at } = await newLink({ title: 'Your log', note, maxUses: 6 });
      const asked = (await send([], '', at)).out;
      expect(asked).toContain('  > Your log\n  > Run make.\n  > Send \ufffdall of it.\n');
      expect(asked).toContain(`Only ${username} can read it`);

      // Past what a stranger may paste for themselves.
      const log = Buffer.alloc(ACCOUNT_LIMIT, 'a line of the log\r\n');
      fs.writeFileSync(path.join(server.folder, 'a b.log'), log);
      for (const [args, end, title] of [
        [['--data-binary', '@-'], '', null],
        [['-F', 'file=@a b.log'], '', 'a b.log'],
        [['-T', 'a b.log'], '', null],
        [['-T', 'a b.log'], '/', 'a b.log'],
        [['-T', '-'], '/', null],
      ]) {
        const sent = sentIn((await send(args, log, at + end)).out);
        const { json } = await client.metadata(sent, headers);
        expect(json).toMatchObject({ title, visibility: 'private' });
        expect((await client.reveal(sent, headers)).bytes.equals(log)).toBe(true);
      }

      fs.writeFileSync(path.join(server.folder, 'b.txt'), 'text');
      const { out } = await send(
        ['-F', 'f=@-;filename=.env', '-F', 'f=@b.txt'],
        WITH_A_CREDENTIAL,
        at,
      );
      expect(out).toContain('credential: GitHub token on line 2 of .env');
      expect((await client.metadata(sentIn(out), headers)).json.files).toHaveLength(2);
      await run('sh', ['-c', /or run: (.*)/.exec(out)[1].replace('curl', 'curl -q')]);
      expect((await client.reveal(sentIn(out), headers)).status).toBe(410);
    });

    test('hears why a large body is refused, and a refusal takes no use', async () => {
      const { at } = await newLink({ title: 'Your log', maxBytes: 2048 });
      const large = 'x'.repeat(3 * ACCOUNT_LIMIT);
      const expectRefused = async (reason) => {
        for (const form of ['--data-binary @-', '-F file=@-', '-T -'])
          expect((await send([...form.split(' '), '-w', '%{http_code}'], large, at)).out).toMatch(
            reason,
          );
      };
      await expectRefused(/over the limit of 2 KiB.*\n413$/);
      expect((await send(['-T', '-'], 'text', at)).out).toMatch(/^Sent to /);
      await expectRefused(/has been used.*\n410$/);
    });
  });

  describe('the door at /', () => {
    test('gives a delete token, and takes the API’s headers', async () => {
      const headers = { ...withPassword('clé'), 'Idempotency-Key': 'one-key-for-two-requests' };
      const first = await client.send('POST', '/', headers, 'text');
      expect((await client.send('POST', '/', headers, 'text')).text).toBe(first.text);

      const paste = { ...idIn(first.text), deleteToken: first.headers['x-delete-token'] };
      expect((await client.raw(paste)).status).toBe(401);
      expect((await client.reveal(paste, withPassword('clé'))).text).toBe('text');
      expect((await client.remove(paste)).status).toBe(204);
    });

    test('a token owns the paste and raises the limit, and a bad one makes nothing', async () => {
      const { headers } = await newAccount();
      const large = 'x'.repeat(ANONYMOUS_LIMIT + 1);
      const { text } = await client.send('PUT', '/a.txt?visibility=private', headers, large);
      expect(await metadataAt(text, headers)).toMatchObject({ mine: true, visibility: 'private' });

      const refused = await client.send('POST', '/', { Authorization: 'Bearer no' }, 'text');
      expectSentence(refused, 401, /token is wrong/);
      expect(refused.headers['www-authenticate']).toBe('Bearer');
    });

    test('takes a file that is named like one of the site’s own addresses', async () => {
      for (const title of ['documents', 'new', 'healthz']) {
        const { text } = await client.send('PUT', `/${title}`, {}, 'text');
        expect(await metadataAt(text)).toMatchObject({ title });
      }
    });

    test('mends a file name that could not be a title', async () => {
      const { text } = await client.send('PUT', `/${'n'.repeat(300)}%0Acaf%E9.py`, {}, 'text');
      expect((await metadataAt(text)).title).toBe(`${'n'.repeat(192)} café.py`);
    });

    test.each([
      [{ file: 'text', brun: 'true' }, /brun: unknown option/],
      [{ file: 'text', expires: '1M' }, /minutes or months/],
      [{ file: 'text', password: 'secret' }, /X-Paste-Password/],
      [{ file: 'one', 'f:2': 'two' }, /each of several files needs a name/],
      [{ upload: 'text' }, /-F file=@NAME/],
      [{ file: '' }, /empty/],
    ])('refuses the form %j', async (fields, reason) => {
      expectSentence(await client.send('POST', '/', MULTIPART, multipart(fields)), 400, reason);
    });

    test('refuses a form with an option that it cannot read, which could be burn', async () => {
      const form = multipart({ file: 'text', burn: 'true' })
        .toString()
        .replace('form-data; name="burn"', 'name="burn"');
      expectSentence(await client.send('POST', '/', MULTIPART, form), 400, /malformed/);
    });
  });
}
