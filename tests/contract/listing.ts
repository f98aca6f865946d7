import { randomBytes } from 'node:crypto';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, test } from 'vitest';
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { accountsOf, answer } from '../support/accounts';
import { times, withPassword } from '../support/client';

const idsOf = (pastes) => pastes.map(({ id }) => id);

const AWKWARD_TITLES = [
  ...['../../etc/passwd', '..\\..\\boot.ini', '/root', 'C:\\x', '..', '.', ' ', 'CON', 'end.'],
  ...['a"b<c>|?*', 'a\u202etxt.exe', 'same', 'same', 'SAME', `${'😀'.repeat(197)}.md`],
];

export function listing({ server, client, domain }) {
  const { newAccount, reserve, upload, describeAccount } = accountsOf({ server, client });

  describe('the list', () => {
    let owner;
    const made = {};
    const mine = (options, headers) =>
      client.create('text', options, { ...owner.headers, ...headers });
    const list = (query, status) =>
      answer(client.api('GET', `pastes?${new URLSearchParams(query)}`, owner.headers), status);

    beforeAll(async () => {
      owner = await newAccount();
      made.python = await mine({ title: 'Éclair.py', visibility: 'public' });
      made.percent = await mine({ title: '100% a_b \\ 日本', visibility: 'private' });
      made.burn = await mine({ title: 'once.py', visibility: 'public', burn: 'true' });
      made.locked = await mine({ title: 'locked', visibility: 'public' }, withPassword('pw'));
      made.untitled = await mine({ syntax: 'rust' });
      await client.remove(await mine({ title: 'deleted.py' }));
      await reserve(owner.headers, { size: 10, title: 'reserved.py' });
    });

    domain.test(
      'has the active pastes, newest first, and storage counts reservations too',
      async () => {
        const { items, nextCursor } = await list();
        expect([idsOf(items).sort(), nextCursor]).toEqual([
          idsOf(Object.values(made)).sort(),
          null,
        ]);
        const moments = items.map(({ createdAt }) => createdAt);
        expect(moments).toEqual(moments.toSorted().reverse());
        const listed = items.find(({ id }) => id === made.python.id);
        expect(await answer(client.metadata(listed))).toEqual({
          ...listed,
          latestId: listed.id,
          versionCount: 1,
        });
        expect((await describeAccount(owner.headers)).storage).toMatchObject({
          pastes: 5,
          usedBytes: 30,
        });
        expect((await list({ unfinished: true })).items).toMatchObject([{ title: 'reserved.py' }]);
      },
    );

    test.each([
      [{ title: 'éCLAIR' }, ['python']],
      [{ title: '.py' }, ['python', 'burn']],
      [{ title: '%' }, ['percent']],
      [{ title: '_' }, ['percent']],
      [{ title: '\\ 日' }, ['percent']],
      [{ title: "' OR 1=1 --" }, []],
      [{ syntax: 'RS' }, ['untitled']],
      [{ syntax: 'text' }, ['percent', 'locked']],
      [{ visibility: 'Private', title: '', syntax: '' }, ['percent']],
      [{ visibility: 'public', syntax: 'py', title: 'once' }, ['burn']],
    ])('is filtered by %j', async (query, names) => {
      const { items } = await list(query);
      expect(idsOf(items).sort()).toEqual(names.map((name) => made[name].id).sort());
    });

    domain.test.each([
      ['limit=0', 'limit'],
      ['limit=101', 'limit'],
      ['limit=ten', 'limit'],
      ['cursor=made-up', 'cursor'],
      ['syntax=klingon', 'syntax'],
      ['title=a%00', 'title'],
      ['order=oldest', 'order'],
    ])('refuses %s', async (query, field) => {
      expect((await list(query, 400)).field).toBe(field);
    });

    test('that anyone may see has only plain public pastes', async () => {
      const path = `users/${owner.username.toUpperCase()}/pastes`;
      expect(idsOf((await answer(client.api('GET', path))).items)).toEqual([made.python.id]);
      await answer(client.api('GET', `${path}?visibility=private`), 400);
      await answer(client.api('GET', 'users/nobody/pastes'), 404);
    });

    domain.test(
      'pages through each paste once, while others come and the last one seen goes',
      async () => {
        await times(16, () => mine());
        const all = idsOf((await list()).items);
        const seen = [];
        for (let cursor = ''; cursor !== null;) {
          const page = await list({ limit: 7, cursor });
          expect(page.items).toHaveLength(7);
          seen.push(...idsOf(page.items));
          cursor = page.nextCursor;
          await mine();
          await answer(client.api('DELETE', `pastes/${seen.at(-1)}`, owner.headers), 204);
        }
        expect(seen).toEqual(all);
      },
    );
  });

  test('a list gives the first lines of what the link alone opens, and of nothing else', async () => {
    const { headers } = await newAccount();
    const add = (bytes, options, more) => client.create(bytes, options, { ...headers, ...more });
    const long = `first\n${randomBytes(300_000).toString('hex')}`;
    const shown = [
      [await add('\r\none\r\n\x1b[31mtwo'), ['one', 'two']],
      [await add(Buffer.from('\ufeffżółć', 'utf16le')), ['żółć']],
      [await add(long), ['first', long.slice(6, 166)]],
      [await upload(headers, Buffer.from(long)), ['first', long.slice(6, 166)]],
      [await add(Buffer.alloc(100)), null],
      [await add('guarded', { visibility: 'private' }), null],
      [await add('guarded', { burn: 'true' }), null],
      [await add('guarded', {}, withPassword('pw')), null],
    ];
    const { items } = await answer(client.api('GET', 'pastes?preview=true', headers));
    for (const [{ id }, firstLines] of shown) {
      expect(items.find((item) => item.id === id).firstLines).toEqual(firstLines);
      const alone = await answer(client.api('GET', `pastes/${id}?preview=true`, headers));
      expect(alone.firstLines).toEqual(firstLines);
    }
  });

  domain.test(
    'a file keeps its name under another title, in downloads, search and the export',
    async () => {
      const { headers } = await newAccount();
      const [bytes, named] = [Buffer.alloc(100), { title: 'Nightly', fileName: 'dump.tar.gz' }];
      const byCurl = await client.send('PUT', '/dump.tar.gz?title=Nightly', headers, bytes);
      const files = [
        await upload(headers, bytes, named),
        await client.create(bytes, named, headers),
        { id: byCurl.text.trim().split('/').at(-1) },
      ];
      const text = await client.create('x = 1', { title: 'The fix', syntax: 'python' }, headers);
      const savedAs = async (paste) =>
        (await client.get(`${server.contentUrl}/raw/${paste.id}?download`)).headers[
          'content-disposition'
        ];
      for (const file of files) expect(await savedAs(file)).toContain('"dump.tar.gz"');
      expect(await savedAs(text)).toContain('"The fix.py"');

      const found = await answer(client.api('GET', 'pastes?title=+dump.+', headers));
      expect(found.items).toMatchObject(files.map(() => named));
      const names = Object.keys(
        unzipSync((await client.api('GET', 'account/export', headers)).bytes),
      );
      expect(names).toEqual(
        expect.arrayContaining([
          `pastes/${files[0].id}-dump.tar.gz`,
          `pastes/${text.id}-The fix.py`,
        ]),
      );
    },
  );

  test('an export holds every active paste exactly, under a name that is safe to unpack', async () => {
    const { username, headers } = await newAccount();
    const bodies = new Map();
    const add = async (bytes, options, more) =>
      bodies.set((await client.create(bytes, options, { ...headers, ...more })).id, bytes);

    await Promise.all(AWKWARD_TITLES.map((title) => add(Buffer.from(`${title}\r\n`), { title })));
    await add(
      Buffer.from('\ufeffprivate', 'utf16le'),
      { visibility: 'private' },
      withPassword('pw'),
    );
    const { envelope } = await encryptPaste({ bytes: Buffer.from('sealed'), charset: 'utf-8' });
    await add(Buffer.from(envelope), { encrypted: 'true' });
    const file = Buffer.alloc(300_000, '\0\x01\xff', 'latin1');
    bodies.set((await upload(headers, file, { title: 'a.bin' })).id, file);
    const burn = await client.create('read once', { burn: 'true' }, headers);
    await client.remove(await client.create('deleted', {}, headers));

    const reply = await client.api('GET', 'account/export', headers);
    expect(reply.headers).toMatchObject({
      'content-type': 'application/zip',
      'content-disposition': `attachment; filename="pastes-of-${username}.zip"`,
      'cache-control': 'no-store',
    });
    const {
      'account.json': account,
      'pastes.jsonl': manifest,
      'LEFT-OUT.txt': notice,
      ...files
    } = unzipSync(reply.bytes);
    expect(Buffer.from(notice).toString()).toMatch(new RegExp(`${burn.id}.*\\n.*burn paste`));
    expect(JSON.parse(Buffer.from(account))).toMatchObject({
      username,
      tokens: [{ name: 'a test' }],
    });
    expect(reply.text).not.toMatch(/argon2|pastewell_|read once/);

    expect(Object.keys(files)).toHaveLength(bodies.size);
    for (const name of Object.keys(files)) {
      expect(name).toMatch(/^pastes\/\w{16}[^\\/:*?"<>|\p{C}]*[^. ]$/u);
      expect(Buffer.byteLength(name.slice('pastes/'.length))).toBeLessThanOrEqual(255);
    }
    const lines = Buffer.from(manifest)
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(idsOf(lines).sort()).toEqual([...bodies.keys(), burn.id].sort());
    for (const { id, file: name, omitted } of lines) {
      if (id === burn.id) expect(omitted).toContain('burn');
      else expect(bodies.get(id).equals(files[name])).toBe(true);
    }
    expect(lines.map(({ title }) => title)).toEqual(expect.arrayContaining(AWKWARD_TITLES));
    expect((await client.reveal(burn)).text).toBe('read once');
  });
}
