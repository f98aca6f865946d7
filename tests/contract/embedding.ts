import { parse, parseFragment } from 'parse5';
import { describe, expect, test } from 'vitest';
import { encryptPaste } from '@/lib/shared/encryption/encryption';
import { accountsOf, answer } from '../support/accounts';
import { expectProblem } from '../support/client';
import { streamsOf } from '../support/streams';
import { attribute, elementsIn, textOf } from './pages';

const FIVE = 'one\ntwo\nthree\nfour\nfive\n';
const FILES = [
  { name: 'README', content: 'read me' },
  { name: 'src/c++ & more.txt', content: FIVE },
];

/** Every reply of an embed can be framed, and tells nobody of its link. */
function read({ status, text, headers }) {
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'(?!.*frame-ancestors)/);
  expect(headers).toMatchObject({ 'referrer-policy': 'no-referrer', 'x-robots-tag': 'noindex' });
  expect([headers['x-frame-options'], headers['set-cookie']]).toEqual([undefined, undefined]);
  const elements = elementsIn(parse(text));
  const tagged = (tag) => elements.filter(({ tagName }) => tagName === tag);
  const rows = elements.filter((element) => attribute(element, 'class') === 'row');
  return {
    status,
    tagged,
    theme: attribute(tagged('html')[0], 'data-theme'),
    rows: rows.map((row) => `${attribute(row.childNodes[0], 'data-line')} ${textOf(row)}`),
    links: tagged('a').map((link) => attribute(link, 'href')),
    words: textOf(tagged('main')[0]),
  };
}

export function embedding({ server, client, domain }) {
  const { newAccount } = accountsOf({ server, client });
  const embed = async ({ id }, query = '', headers) =>
    read(await client.get(`/${id}/embed${query}`, headers));
  const oembed = (url, more, headers) =>
    client.get(`/api/v1/oembed?${new URLSearchParams({ url, ...more })}`, headers);
  const createFiles = () => answer(client.api('POST', 'pastes/json', {}, { files: FILES }), 201);
  function frameIn({ html }) {
    const [frame, ...others] = parseFragment(html).childNodes;
    expect([frame.tagName, others]).toEqual(['iframe', []]);
    return Object.fromEntries(frame.attrs.map(({ name, value }) => [name, value]));
  }

  describe('an embed', () => {
    test('is cached as the page is, apart for each query, and ends with the paste', async () => {
      const paste = await client.create(FIVE);
      const [page, whole] = [await client.page(paste), await client.get(`/${paste.id}/embed`)];
      for (const name of ['cache-control', 'surrogate-key', 'vary'])
        expect(whole.headers[name]).toBe(page.headers[name]);
      expect(read(whole)).toMatchObject({ theme: 'system', links: [paste.url] });
      expect((await embed(paste, '?theme=light&lines=')).theme).toBe('light');
      const query = '?lines=4-9&theme=dark';
      expect(await embed(paste, query, { 'Accept-Encoding': 'gzip' })).toMatchObject({
        theme: 'dark',
        rows: ['4 four', '5 five'],
        links: [`${paste.url}#L4-L5`],
      });
      if (server.behindCdn) {
        const { headers } = await client.get(`/${paste.id}/embed${query}`);
        expect(headers['cache-status']).toBe('Varnish; hit');
      }

      await client.remove(paste);
      await client.untilPurged(paste);
      for (const each of ['', query])
        expect(await embed(paste, each)).toMatchObject({ status: 410, rows: [], links: [] });
      expectProblem(await oembed(paste.url), 404, 'not_found');
    });

    domain.test('keeps a text, its title and the lines before it as text', async () => {
      const words = '</script></title><img src=x> style="a" <!-- $&';
      const paste = await client.create(`${words}\n${words}\n`, { title: words, syntax: 'js' });
      const { rows, tagged } = await embed(paste, '?lines=2');
      expect(rows).toEqual([`2 ${words}`]);
      expect(tagged('h1').map(textOf)).toEqual([words]);
      expect([tagged('img').length, tagged('script').length]).toEqual([0, 1]);
      expect(frameIn(await answer(oembed(paste.url))).title).toBe(words);
    });

    domain.test('warns of hidden direction marks, except where prose has them', async () => {
      const paste = await client.create('if (admin /* \u202e */) {}\n\u2067שלום\u2069\nplain\n');
      const warns = async (extension, lines) =>
        (await embed({ id: paste.id + extension }, `?lines=${lines}`)).words.includes('Hidden');
      expect([await warns('.js', 1), await warns('.js', 2), await warns('.txt', 1)]).not.toContain(
        false,
      );
      expect([await warns('.js', 3), await warns('.txt', 2)]).not.toContain(true);
    });

    domain.test('is refused for any guard, even to the owner, and uses no view', async () => {
      const { headers } = await newAccount();
      const details = { title: null, syntax: null, charset: 'utf-8', bytes: Buffer.from(FIVE) };
      const { envelope } = await encryptPaste(details);
      const pastes = [
        await client.create(FIVE, { burn: 'true' }, headers),
        await client.create(FIVE, { visibility: 'private' }, headers),
        await client.create(FIVE, { visibility: 'members' }, headers),
        await client.create(FIVE, {}, { ...headers, 'X-Paste-Password': 'word' }),
        await client.create(envelope, { encrypted: 'true' }, headers),
      ];
      for (const paste of pastes) {
        const refused = { status: 403, rows: [], links: [paste.url] };
        expect(await embed(paste, '', headers)).toMatchObject(refused);
        expectProblem(await oembed(paste.url, {}, headers), 401, 'unauthenticated');
        expect((await client.page(paste)).text).not.toContain('oembed');
      }
      expect((await client.reveal(pastes[0])).text).toBe(FIVE);
    });

    domain.test('says what is wrong with its query', async () => {
      const paste = await client.create(FIVE);
      for (const [query, status, words] of [
        ['?lines=3-2', 400, /as 10 or 10-20/],
        ['?theme="><b>', 400, /light, dark or system/],
        ['?lines=6', 404, /has 5 lines/],
        ['?file=other', 404, /no file of that name/],
      ])
        expect(await embed(paste, query)).toMatchObject({
          status,
          words: expect.stringMatching(words),
        });
    });

    domain.test('stays on its version, and shows a live paste so far', async () => {
      const first = await client.create('old');
      await embed(first);
      await client.create('new', { revises: first.id }, { 'X-Delete-Token': first.deleteToken });
      await expect
        .poll(() => embed(first))
        .toMatchObject({
          rows: ['1 old'],
          links: [`${first.url}?pinned`, `${server.siteUrl}/latest/${first.id}`],
        });

      const { start, append, end } = streamsOf(server, client);
      const live = await start();
      expect((await embed(live)).words).toContain('Still being written');
      await answer(append(live, 0, 'so far\n'));
      await expect.poll(async () => (await embed(live)).rows).toEqual(['1 so far']);
      expect((await client.get(`/${live.id}/embed`)).headers['cache-control']).toBe('no-store');
      await end(live);
    });

    domain.test('finds lines far into a long text, in its encoding', async () => {
      const text = Array.from({ length: 20_000 }, (_, at) => `é ${at + 1}\r\n`).join('');
      const paste = await client.create(Buffer.from(`\ufeff${text}`, 'utf16le'));
      expect((await embed(paste, '?lines=19999')).rows).toEqual(['19999 é 19999']);
      const { rows, words } = await embed(paste);
      expect([rows[0], rows.length]).toEqual(['1 é 1', 500]);
      expect(words).toContain('too long to show here');
    });
  });

  describe('oEmbed', () => {
    test("is named in a paste's head, and gives a frame of a link's file and lines", async () => {
      const paste = await createFiles();
      const named = elementsIn(parse((await client.page(paste)).text)).find(
        (element) => attribute(element, 'type') === 'application/json+oembed',
      );
      const found = await answer(client.get(attribute(named, 'href')));
      expect(found).toMatchObject({ version: '1.0', type: 'rich', title: 'README', height: 90 });
      expect(read(await client.get(frameIn(found).src)).rows).toEqual(['1 read me']);

      const link = `${paste.url}#file=src/c%2B%2B%20%26%20more.txt&L2-L3`;
      const small = await answer(oembed(link, { maxwidth: 300, maxheight: 100 }));
      const { src, ...frame } = frameIn(small);
      expect([small.width, small.height, frame.width, frame.height]).toEqual([
        300,
        100,
        '300',
        '100',
      ]);
      expect(read(await client.get(src))).toMatchObject({
        rows: ['2 two', '3 three'],
        links: [link],
      });
      expect(frameIn(await answer(oembed(src))).src).toBe(src);
    });

    domain.test("has the standard's statuses", async () => {
      const { id, url } = await client.create(FIVE);
      expectProblem(await oembed(url, { format: 'xml' }), 501, 'not_implemented');
      expectProblem(await oembed(url, { maxwidth: 'wide' }), 400, 'invalid_request');
      for (const other of [`https://else.test/${id}`, `${server.siteUrl}/docs`, `${url}x`, id])
        expectProblem(await oembed(other), 404, 'not_found');
    });
  });
}
