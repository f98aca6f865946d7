import { execFileSync } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import { unzipFiles } from '@/lib/shared/files/zip';
import { accountsOf, answer, newName } from '../support/accounts';
import { ADMIN, CURL, expectProblem, withPassword } from '../support/client';
import { remove, scratchFolder } from '../support/data-dir';
import { EICAR, GITHUB_TOKEN } from '../support/scan-samples';

const FILES = [
  { name: 'src/größe 100%.py', content: '\ufeffprint("größe")\r\n'.repeat(200) },
  { name: 'README.md', content: '# Read me\n' },
  { name: 'empty', content: '' },
  { name: 'a#b?c.txt', content: 'SELECT 1;', syntax: 'sql' },
];

const hundredWith = (last) =>
  Array.from({ length: 100 }, (_, at) => ({
    name: `${at}.txt`,
    content: at === 99 ? last : `file ${at}\n`,
  }));

function multipart(parts) {
  const body = parts.map(
    ([disposition, text]) =>
      `--b\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n${text}\r\n`,
  );
  return [
    { ...CURL, 'Content-Type': 'multipart/form-data; boundary=b' },
    `${body.join('')}--b--\r\n`,
  ];
}

export function severalFiles({ server, client, domain }) {
  const { newAccount } = accountsOf({ server, client });
  const post = (fields, headers = {}) => client.api('POST', 'pastes/json', headers, fields);
  const create = (fields, headers) => answer(post(fields, headers), 201);
  const described = (paste, headers) => answer(client.metadata(paste, headers));

  describe('a create in JSON', () => {
    test('stores its content as UTF-8, with the options beside it', async () => {
      const content = '\ufeff"größe"\r\n\u0000\\';
      const paste = await create({
        content,
        title: 'T',
        burn: false,
        syntax: null,
        expires: '1h',
        charset: 'latin1',
      });
      expect((await client.raw(paste)).bytes).toEqual(Buffer.from(content));
      expect(await described(paste)).toMatchObject({ title: 'T', charset: 'utf-8', files: null });
    });

    domain.test('takes a password, and one file is an ordinary paste', async () => {
      const contentBase64 = Buffer.from('caf\xe9 cr\xe8me', 'latin1').toString('base64');
      const paste = await create({
        files: [{ name: 'a/b.py', contentBase64 }],
        password: ' sésame ',
      });
      expect((await client.raw(paste)).status).toBe(401);
      expect(await described(paste, withPassword('sésame'))).toMatchObject({
        title: 'a/b.py',
        fileName: 'b.py',
        syntax: 'python',
        charset: 'windows-1252',
        files: null,
      });
    });

    domain.test('is refused when it is unclear, with the field that is wrong', async () => {
      for (const [fields, field] of [
        [{}, 'content'],
        [[], 'body'],
        [{ content: 'a', files: FILES }, 'content'],
        [{ content: 1 }, 'content'],
        [{ content: '\ud800' }, 'content'],
        [{ contentBase64: 'not base64!' }, 'contentBase64'],
        [{ content: 'a', brun: true }, 'brun'],
        [{ content: 'a', burn: 1 }, 'burn'],
        [{ content: 'a', password: '' }, 'password'],
        [{ content: 'a', password: 'read from a file\n' }, 'password'],
        [{ content: 'a', title: ['T'] }, 'title'],
        [{ content: 'a', encrypted: true }, 'content'],
        [{ files: [] }, 'files'],
        [{ files: [{ content: 'a' }] }, 'files'],
        [{ files: [{ name: 'a' }] }, 'content'],
        [{ files: FILES, encrypted: true }, 'files'],
        [{ files: [...hundredWith('a'), { name: 'more', content: 'a' }] }, 'files'],
        [{ files: Array(20_000).fill({}) }, 'body'],
      ]) {
        const reply = await post(fields);
        expectProblem(reply, 400, 'invalid_request');
        expect(reply.json.field, JSON.stringify(fields).slice(0, 80)).toBe(field);
      }
      expectProblem(await post({ content: '' }), 400, 'empty_paste');
      const damaged = await post({ files: [...FILES, { name: 'z', contentBase64: '!' }] });
      expect(damaged.json.detail).toContain('in file 5');
    });

    test('counts the files together toward the limit, and not their escapes', async () => {
      const half = (name, more = '') => ({ name, content: 'é'.repeat(128 * 1024) + more });
      const escaped = JSON.stringify({ files: [half('a'), half('b')] }).replaceAll('é', '\\u00e9');
      await answer(client.send('POST', '/api/v1/pastes/json', {}, escaped), 201);
      const over = await post({ files: [half('a'), half('b', '!')] });
      expectProblem(over, 413, 'too_large');
      expect(over.json.limit).toBe(512 * 1024);
    });
  });

  describe('a paste of several files', () => {
    test('gives each file by its own link, exactly', async () => {
      const { files } = await described(await create({ files: FILES }));
      expect(files.map(({ name, syntax }) => [name, syntax])).toEqual([
        [FILES[0].name, 'python'],
        ['README.md', 'markdown'],
        ['empty', 'text'],
        ['a#b?c.txt', 'sql'],
      ]);
      for (const [at, { rawUrl, size, sha256 }] of files.entries()) {
        const bytes = Buffer.from(FILES[at].content);
        expect([size, sha256]).toEqual([bytes.length, sha256Hex(bytes)]);
        for (const headers of [{}, { 'Accept-Encoding': 'gzip' }, {}]) {
          const reply = await client.get(rawUrl, headers);
          expect([reply.status, reply.bytes]).toEqual([200, bytes]);
          expect(reply.headers['content-type']).toBe('text/plain; charset=utf-8');
          expect(reply.headers['content-security-policy']).toContain('sandbox');
        }
      }
      const escapedSlash = await client.get(files[0].rawUrl.replace('src/', 'src%2F'));
      expect(escapedSlash.bytes.length).toBe(files[0].size);
      const part = await client.get(`${files[3].rawUrl}?download`, { Range: 'bytes=7-' });
      expect([part.status, part.text]).toEqual([206, '1;']);
      expect(part.headers['content-disposition']).toContain('a#b_c.txt');
      for (const name of ['missing', 'readme.md', 'src', '%ff'])
        expect((await client.get(files[1].rawUrl.replace('README.md', name))).status).toBe(404);
    });

    test('is a ZIP at its raw link, which unzip opens', async () => {
      const paste = await create({ files: FILES, title: 'My repro' });
      await client.get(`${paste.rawUrl}/README.md`);
      const { bytes, headers } = await client.raw(paste);
      expect(headers['content-type']).toBe('application/zip');
      expect(headers['content-disposition']).toContain('My repro.zip');
      expect(await described(paste)).toMatchObject({
        size: bytes.length,
        sha256: sha256Hex(bytes),
      });
      expect((await client.reveal(paste, { 'Accept-Encoding': 'gzip' })).bytes).toEqual(bytes);

      const folder = scratchFolder();
      fs.writeFileSync(path.join(folder, 'all.zip'), bytes);
      execFileSync('unzip', ['-q', 'all.zip'], {
        cwd: folder,
        env: { ...process.env, LC_ALL: 'C.UTF-8' },
      });
      const read = FILES.map(({ name }) => fs.readFileSync(path.join(folder, name), 'utf8'));
      remove(folder);
      expect(read).toEqual(FILES.map(({ content }) => content));
    });

    domain.test('refuses a name that could leave a folder or clash on a disk', async () => {
      const names = ['', '../a', 'a/../b', './a', '/a', 'C:/a', 'a\\b', 'a\nb', 'a//b', 'a/'];
      const clashes = ['CAFÉ', 'cafe\u0301', 'café/inside'];
      for (const name of [...names, ...clashes, 'é'.repeat(128)]) {
        const files = ['café', name].map((each) => ({ name: each, content: 'text' }));
        expectProblem(await post({ files }), 400, 'invalid_request');
      }
    });

    domain.test('takes a binary file only from an account', async () => {
      const bytes = Buffer.concat([Buffer.alloc(8), randomBytes(3000)]);
      const files = [FILES[1], { name: 'core', contentBase64: bytes.toString('base64') }];
      const refused = await post({ files });
      expectProblem(refused, 415, 'not_text');
      expect(refused.json.detail).toContain('core');

      const { headers } = await newAccount();
      const paste = await create({ files }, headers);
      expect((await client.get(`${paste.rawUrl}/core`)).bytes).toEqual(bytes);
      const { items } = await answer(client.api('GET', 'pastes?title=cor&preview=true', headers));
      expect(items).toMatchObject([{ id: paste.id, firstLines: ['# Read me'] }]);
    });

    domain.test('is made by several files in one form', async () => {
      const parts = [
        ['name="file"; filename="src/a.c"', 'int a;'],
        ['name="title"', 'Two'],
        ['name="file"; filename="b.c"', ''],
      ];
      const { text } = await client.send('POST', '/', ...multipart(parts));
      expect(await described({ id: text.trim().split('/').at(-1) })).toMatchObject({
        title: 'Two',
        files: [
          { name: 'src/a.c', size: 6 },
          { name: 'b.c', size: 0 },
        ],
      });
    });

    domain.test('is made once by a repeated request', async () => {
      const key = { 'Idempotency-Key': randomUUID() };
      expect(await create({ files: FILES }, key)).toEqual(await create({ files: FILES }, key));
      const renamed = FILES.with(0, { ...FILES[0], name: 'other' });
      expectProblem(await post({ files: renamed }, key), 422, 'idempotency_mismatch');
    });

    test('gives no name or byte when it is guarded, until it is opened', async () => {
      const { headers: owner } = await newAccount();
      const files = [
        { name: 'hidden-name.txt', content: 'hidden words' },
        { name: 'b', content: 'b', syntax: 'sql' },
      ];
      for (const [guard, opener] of [
        [{ burn: true }, {}],
        [{ password: 'open' }, withPassword('open')],
        [{ visibility: 'private' }, owner],
      ]) {
        const paste = await create({ files, ...guard }, owner);
        const { id, url, rawUrl } = paste;
        const [known, unknown, ...others] = await Promise.all(
          [
            `${rawUrl}/hidden-name.txt`,
            `${rawUrl}/no-such-name.txt`,
            `${rawUrl}/hidden-name.txt?latest`,
            `${server.contentUrl}/signed/${id}/1.wrong/hidden-name.txt`,
            rawUrl,
            url,
            `/latest/${id}`,
            `/documents/${id}`,
            `/api/v1/pastes/${id}?preview=true`,
            `/api/v1/pastes/${id}/versions`,
          ].map((address) => client.get(address)),
        );
        expect([known.status, known.text]).toEqual([unknown.status, unknown.text]);
        for (const reply of [known, ...others])
          expect(reply.text + JSON.stringify(reply.headers)).not.toMatch(/hidden.(name|words)/);

        if (!guard.burn) {
          const link = await answer(client.rawLink(paste, opener));
          expect((await client.get(`${link.url}/hidden-name.txt`)).text).toBe('hidden words');
        }
        const opened = unzipFiles((await client.reveal(paste, opener)).bytes);
        expect(opened).toMatchObject([{ name: 'hidden-name.txt' }, { name: 'b', syntax: 'sql' }]);
      }
    });

    test('is gone from every file’s link once it is deleted, however warm', async () => {
      const paste = await create({ files: FILES });
      const { files } = await described(paste);
      const statuses = () =>
        Promise.all(files.map(async ({ rawUrl }) => (await client.get(rawUrl)).status));
      expect([await statuses(), await statuses()].flat()).toEqual(Array(8).fill(200));
      if (server.varnish)
        expect((await client.get(files[1].rawUrl)).headers['cache-status']).toBe('Varnish; hit');
      await answer(client.remove(paste), 204);
      await client.untilPurged(paste);
      expect(await statuses()).toEqual(Array(4).fill(410));
    });

    domain.test('is checked to the last of 100 files', async () => {
      const { headers } = await newAccount();
      const leaky = { files: hundredWith(`one\n${GITHUB_TOKEN}\n`) };
      expect((await create(leaky, headers)).warnings).toMatchObject([{ file: '99.txt', line: 2 }]);
      const refused = await post({ ...leaky, visibility: 'public' }, headers);
      expectProblem(refused, 422, 'secret_detected');
      expect(refused.json.detail).toContain('99.txt');

      const blocked = newName();
      const block = { sha256: sha256Hex(blocked), reason: 'Malware' };
      await answer(client.api('POST', 'admin/blocklist', ADMIN, block), 201);
      const unwelcome = await post({ files: hundredWith(blocked) }, headers);
      expectProblem(unwelcome, 403, 'blocked');
      expect(unwelcome.json.detail).toContain('99.txt');

      const infected = await create({ files: hundredWith(EICAR) }, headers);
      await expect.poll(async () => (await client.metadata(infected)).json.reason).toBe('takedown');
      const { reports } = await answer(client.api('GET', `admin/pastes/${infected.id}`, ADMIN));
      expect(reports).toMatchObject([{ source: 'yara', files: [100] }]);
    });
  });
}
