import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import tls from 'node:tls';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withPassword } from '../support/client';
import { root } from '../support/data-dir';
import { has } from '../support/programs';
import { ANONYMOUS_LIMIT, AWKWARD, idIn, multipart, MULTIPART, run, urlEncoded } from './site';

const DAY = 86_400_000;

export function expectBadRequest(reply, pattern) {
  expect(reply.status, reply.text).toBe(422);
  expect(reply.text).toMatch(/^Bad API request, /);
  expect(reply.text).toMatch(pattern);
}

/** A TLS port in front of the server, for clients that speak nothing else. */
export async function tlsFront(server) {
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => path.join(server.folder, name));
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost';
  await run('openssl', [...request.split(' '), '-keyout', key, '-out', cert]);
  const front = tls.createServer({ key: fs.readFileSync(key), cert: fs.readFileSync(cert) });
  front.on('secureConnection', (socket) => {
    const back = net.connect(server.port, '127.0.0.1').on('error', () => {});
    socket
      .on('error', () => back.destroy())
      .pipe(back)
      .pipe(socket);
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void front.close());
  return { host: `localhost:${front.address().port}`, env: { NODE_EXTRA_CA_CERTS: cert } };
}

export function pastebin({ server, client, bytesAt, metadataAt, newAccount }) {
  const call = (fields, script = 'post') =>
    client.send('POST', `/api/api_${script}.php`, {}, urlEncoded({ api_dev_key: 'k', ...fields }));
  const paste = (fields) => call({ api_option: 'paste', api_paste_code: 'text', ...fields });

  describe('pastebin.com', () => {
    test.skipIf(!has('pastebinit'))('pastebinit, set up as the manual says', async () => {
      const manual = fs.readFileSync(path.join(root, 'docs/terminal.md'), 'utf8');
      const host = `127.0.0.1:${server.port}`;
      const settings = /```ini\n([^]*?)```/.exec(manual)[1].replace('paste.example.com', host);
      fs.mkdirSync(path.join(server.folder, 'pastebin.d'));
      fs.writeFileSync(
        path.join(server.folder, 'pastebin.d/pastewell.conf'),
        settings.replace(/^https.*\n/m, ''),
      );

      const { out, err } = await run('pastebinit', ['-b', host, '-t', 'Notes', '-f', 'python'], {
        input: 'print("日本 + 100%")',
        env: { XDG_CONFIG_HOME: server.folder, PYTHONUTF8: '1' },
      });
      expect(err).toBe('');
      expect(String(await bytesAt(out))).toBe('print("日本 + 100%")');
      expect(await metadataAt(out)).toMatchObject({
        title: 'Notes',
        syntax: 'python',
        visibility: 'unlisted',
      });
    });

    test.skipIf(!has('openssl'))(
      'pastebin-api logs in, pastes, lists, reads and deletes',
      async () => {
        const { username, password } = await newAccount();
        const { host, env } = await tlsFront(server);
        const script = `
        const [domain, name, password] = process.argv.slice(1);
        const client = new (require('pastebin-api').PasteClient)({ apiKey: 'any', domain });
        (async () => {
          const userKey = await client.login({ name, password });
          const open = await client.createPaste({ code: 'open' });
          const url = await client.createPaste({
            code: '日本 & +\\r\\n', name: '<a> & b', publicity: 2, expireDate: '1D', apiUserKey: userKey,
          });
          const [listed] = await client.getPastesByUser({ userKey });
          const target = { userKey, pasteKey: listed.paste_key };
          const text = await client.getRawPasteByKey(target);
          const deleted = await client.deletePasteByKey(target);
          const refusal = await client.getRawPasteByKey(target).catch(String);
          const left = await client.getPastesByUser({ userKey });
          console.log(JSON.stringify({ open, url, listed, text, deleted, refusal, left }));
        })();`;
        const args = ['-e', script, host, username, password];
        const { out, err } = await run(process.execPath, args, { env, cwd: root });
        expect(err).toBe('');

        const { open, url, listed, ...rest } = JSON.parse(out);
        expect(String(await bytesAt(open))).toBe('open');
        expect(listed).toEqual({
          paste_key: idIn(url).id,
          paste_date: listed.paste_expire_date - 86_400,
          paste_expire_date: expect.any(Number),
          paste_title: '<a> & b',
          paste_size: 12,
          paste_private: 2,
          paste_format_long: 'JavaScript',
          paste_format_short: 'javascript',
          paste_url: url,
          paste_hits: 0,
        });
        expect(rest).toEqual({
          text: '日本 & +\r\n',
          deleted: true,
          refusal: expect.stringMatching(/^Bad API request, This paste was deleted/),
          left: [],
        });
      },
    );

    test('pastebin-js logs in, pastes, reads, lists and deletes', async () => {
      const { username, password } = await newAccount();
      const script = `
        const [base, api_user_name, api_user_password] = process.argv.slice(1);
        Object.assign(require('pastebin-js/lib/config').net, { protocol: '', base });
        const client = new (require('pastebin-js'))({ api_dev_key: 'any', api_user_name, api_user_password });
        (async () => {
          const open = await client.createPaste('open 日本');
          const own = await client.createPaste({ text: 'own', title: 'Mine', privacy: 2 });
          const read = [await client.getPaste(open), await client.getPaste(own, true)];
          const [{ paste_key, paste_title }] = await client.listUserPastes();
          const { user_name } = await client.getUserInfo();
          const deleted = await client.deletePaste(paste_key);
          console.log(JSON.stringify([read, paste_title, user_name, deleted, client.config.api_user_key]));
        })();`;
      // Its own limit of 4 seconds a call is too short for a busy test machine.
      const patient = `const { Request } = require('request'), { start } = Request.prototype;
        Request.prototype.start = function () { this.timeout = 0; start.call(this); };`;
      const args = ['-e', patient + script, `${server.siteUrl}/`, username, password];
      const { code, out, err } = await run(process.execPath, args, { cwd: root });
      expect(code, err).toBe(0);
      const [read, title, name, deleted, key] = JSON.parse(out);
      expect([read, title, name, deleted]).toEqual([
        ['open 日本', 'own'],
        'Mine',
        username,
        'Paste Removed',
      ]);
      expect(key).toMatch(/^pastewell_[A-Za-z0-9]{22}$/);
    });

    test.each(Object.entries(AWKWARD))('keeps %s, in either kind of form', async (_name, bytes) => {
      const form = multipart({ api_option: 'paste', api_paste_code: bytes });
      for (const reply of [
        await paste({ api_paste_code: bytes }),
        await client.send('POST', '/api/api_post.php', MULTIPART, form),
      ]) {
        expect([reply.status, reply.text]).toEqual([
          200,
          `${server.siteUrl}/${idIn(reply.text).id}`,
        ]);
        expect(await bytesAt(reply.text)).toEqual(bytes);
      }
    });

    test('is public and lasting by default, and reads its own expiry codes', async () => {
      const plain = await paste({ api_paste_private: '', api_user_key: '', api_paste_name: '' });
      expect(await metadataAt(plain.text)).toMatchObject({ visibility: 'public', expiresAt: null });

      const lives = {
        '10M': DAY / 144,
        '1H': DAY / 24,
        '2W': 14 * DAY,
        '1M': 30 * DAY,
        '6M': 180 * DAY,
      };
      for (const [code, life] of Object.entries(lives)) {
        const made = await metadataAt((await paste({ api_paste_expire_date: code })).text);
        expect(Date.parse(made.expiresAt) - Date.parse(made.createdAt)).toBe(life);
      }
    });

    test('counts the limit in the paste’s bytes, and not in their escapes', async () => {
      const large = { api_paste_code: 'x'.repeat(ANONYMOUS_LIMIT + 1) };
      expect((await paste({ api_paste_code: 'x'.repeat(ANONYMOUS_LIMIT) })).status).toBe(200);
      expectBadRequest(await paste(large), /limit of 64 KiB/);
      expect((await paste({ ...large, api_user_key: (await newAccount()).token })).status).toBe(
        200,
      );
    });

    test.each([
      [{ api_option: 'constructor' }, /invalid api_option: expected one of paste, list/],
      [{ api_paste_code: '' }, /api_paste_code was empty/],
      [{ api_paste_expire_date: '5M' }, /invalid api_paste_expire_date: expected one of N, 10M/],
      [{ api_paste_private: '3' }, /invalid api_paste_private/],
      [{ api_paste_private: '2' }, /needs an account/],
      [{ api_paste_name: 'a\nb' }, /invalid api_paste_name: expected one line/],
      [{ api_user_key: 'wrong' }, /token is wrong/],
      [{ api_option: 'list' }, /invalid api_user_key/],
    ])('refuses %j', async (fields, reason) => expectBadRequest(await paste(fields), reason));

    test('a key reaches only its own pastes, and no read burns', async () => {
      const [owner, other] = [await newAccount(), await newAccount({ readOnly: true })];
      const on = ({ id }, { token }) => ({ api_paste_key: id, api_user_key: token });
      const show = (paste, who) => call({ api_option: 'show_paste', ...on(paste, who) }, 'raw');

      const own = await client.create('text', { visibility: 'private' }, owner.headers);
      expectBadRequest(await show(own, other), /private/);
      expectBadRequest(await call({ api_option: 'delete', ...on(own, other) }), /read-only/);
      expectBadRequest(await paste({ api_user_key: other.token }), /read-only/);
      expect((await show(own, owner)).headers).toMatchObject({
        'cache-control': 'no-store',
        'content-security-policy': expect.stringContaining('sandbox'),
      });

      const burn = await client.create('text', { burn: true });
      expectBadRequest(await show(burn, owner), /only once/);
      expectBadRequest(
        await call({ api_option: 'delete', ...on(burn, owner) }),
        /sign in as its owner/,
      );
      expect((await client.reveal(burn)).text).toBe('text');
      const locked = await client.create('text', {}, withPassword('sesame'));
      expectBadRequest(await show(locked, owner), /password/);
    });

    test('lists up to a limit, and describes the user', async () => {
      const { username, token, headers } = await newAccount();
      for (const title of ['older', 'newer']) await client.create('text', { title }, headers);
      const list = (limit) =>
        call({ api_option: 'list', api_user_key: token, api_results_limit: limit });
      expect((await list('1')).text.match(/<paste_title>\w+/g)).toEqual(['<paste_title>newer']);
      expect((await list('1000')).text.match(/<paste>/g)).toHaveLength(2);
      expectBadRequest(await list('1001'), /1 to 1000/);

      const { text } = await call({ api_option: 'userdetails', api_user_key: token });
      expect(text).toMatch(new RegExp(`^<user>\n\t<user_name>${username}</user_name>`));
      expect(text).toContain('<user_expiration>1M<');
    });

    test('logging in on every run keeps the last ten keys, and other tokens', async () => {
      const { username, password, headers } = await newAccount();
      const login = (given) => call({ api_user_name: username, api_user_password: given }, 'login');
      expectBadRequest(await login('wrong'), /username or password is wrong/);

      const keys = [];
      while (keys.length < 11) keys.push((await login(password)).text);
      expectBadRequest(await paste({ api_user_key: keys[0] }), /revoked/);
      expect((await paste({ api_user_key: keys[1] })).status).toBe(200);
      expect((await client.get('/api/v1/tokens', headers)).json.items).toHaveLength(11);
    });
  });
}
