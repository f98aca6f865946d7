import { parse } from 'parse5';
import { describe, expect, test } from 'vitest';

const GZIP = { 'Accept-Encoding': 'gzip' };

export const elementsIn = ({ childNodes = [] }) =>
  childNodes.flatMap((node) => (node.tagName ? [node, ...elementsIn(node)] : []));
export const textOf = (node) => node.value ?? node.childNodes?.map(textOf).join('') ?? '';
export const attribute = ({ attrs }, name) => attrs.find((found) => found.name === name)?.value;

/** A page as a browser would parse it. */
function read({ text, headers }) {
  const elements = elementsIn(parse(text));
  const tagged = (tag) => elements.filter(({ tagName }) => tagName === tag);
  const having = (name, value) => elements.find((element) => attribute(element, name) === value);
  const [, nonce] = /script-src 'nonce-([^']+)'/.exec(headers['content-security-policy']);
  expect(new Set(tagged('script').map((tag) => attribute(tag, 'nonce')))).toEqual(new Set([nonce]));
  return { tagged, having, nonce, data: JSON.parse(textOf(having('id', 'screen-data'))) };
}

export function pages({ client }) {
  describe('a page that is filled into a shell', () => {
    test.each([
      '</script></title><script>alert(1)</script>',
      '<!--<script>',
      '"><img src=x> &amp; \\u003c',
      "$& $1 $` $' $$",
      '<div id="screen-data">{}</div> ${nonce} {{head}}',
      '日本語 😀',
    ])('keeps %s as text', async (words) => {
      const body = `${words}\nline\u2028and\u2029paragraph\n`;
      const paste = await client.create(body, { title: words, syntax: 'text' });
      for (const headers of [{}, GZIP]) {
        const { tagged, having, data } = read(await client.page(paste, headers));
        expect(tagged('title').map(textOf)).toEqual([`${words} · Pastewell`]);
        expect(attribute(having('property', 'og:title'), 'content')).toBe(words);
        expect(attribute(having('name', 'description'), 'content')).toContain(words);
        expect(textOf(having('id', 'L1'))).toBe(words);
        expect(data.view.paste.title).toBe(words);
      }
      // The rows of this one do not spell its text, so its data holds that too.
      const marked = await client.create(`${body}\0`, { syntax: 'text' });
      expect(read(await client.page(marked, GZIP)).data.view.preview).toBe(`${body}\0`);
    });

    test('links to the raw text and its download without JavaScript', async () => {
      const paste = await client.create('text');
      const { having } = read(await client.page(paste));
      expect(textOf(having('href', paste.rawUrl))).toBe('Raw');
      expect(textOf(having('href', `${paste.rawUrl}?download`))).toBe('Download');
    });

    test.each(['/MissingMissing16', '/no/such/page', '/viewer', '/viewer?shell'])(
      'says that %s is not found, under a new nonce each time',
      async (path) => {
        const replies = [await client.get(path), await client.get(path, GZIP)];
        expect(replies.map(({ status }) => status)).toEqual([404, 404]);
        const [one, two] = replies.map(read);
        expect(one.tagged('h1').map(textOf)).toEqual(['Not found']);
        expect(one.nonce).not.toBe(two.nonce);
      },
    );

    test('gives each visitor to the front page a nonce and a form key of their own', async () => {
      const replies = [await client.get('/'), await client.get('/?ref=x', GZIP)];
      for (const { headers } of replies) expect(headers['cache-control']).toBe('no-store');
      const [one, two] = replies.map(read);
      expect(attribute(one.having('name', 'formKey'), 'value')).toBe(one.data.formKey);
      expect(one.data.formKey).not.toBe(two.data.formKey);
      expect(one.nonce).not.toBe(two.nonce);
    });

    test('drops a lapsed cookie at the front page', async () => {
      const reply = await client.get('/', { Cookie: 'pastewell.session=lapsed' });
      expect(String(reply.headers['set-cookie'])).toMatch(/session=; Max-Age=0/);
      expect(read(reply).data.settings.username).toBeNull();
    });
  });

  test.each(['/favicon.ico', '/_next/other'])(
    '%s is the page for a wrong address',
    async (path) => {
      const reply = await client.get(path);
      expect([reply.status, read(reply).data.view.problem.code]).toEqual([404, 'not_found']);
    },
  );

  test.each(['/api/', '/_next/', '/_next/other', '/', '/viewer', '/recent'])(
    'no request header chooses the paste or the nonce of %s',
    async (path) => {
      const { id } = await client.create('chosen by a header');
      const { text } = await client.get(path, {
        'X-Pastewell-Paste': id,
        'X-Pastewell-Nonce': 'Zm9yZ2Vk',
        'Content-Security-Policy': "script-src 'nonce-Zm9yZ2Vk'",
      });
      expect(text).not.toMatch(new RegExp(`chosen by a header|${id}|Zm9yZ2Vk`));
    },
  );
}
