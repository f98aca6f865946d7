import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { beforeAll, describe, expect, test } from 'vitest';
import { accountsOf, answer } from '../support/accounts';
import { WITH_A_CREDENTIAL } from './command';
import { ACCOUNT_LIMIT } from './site';

const rowsIn = (text) => [...text.matchAll(/^(\d+): (.*)$/gm)].map(([, , line]) => line);
const nextIn = (text) => JSON.parse(/^Next: (.*)$/m.exec(text)?.[1] ?? 'null');

export function mcp({ server, client, newAccount }) {
  const { newToken, upload } = accountsOf({ server, client });

  async function connect(headers) {
    const sdk = new Client({ name: 'a test', version: '1' });
    const errors = [];
    sdk.onerror = (error) => errors.push(error);
    const url = new URL('/api/mcp', server.siteUrl);
    await sdk.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers } }));
    async function call(name, input, isError) {
      const result = await sdk.callTool({ name, arguments: input });
      const text = result.content.map((part) => part.text).join('\n');
      expect([result.isError, errors], text).toEqual([isError, []]);
      return text;
    }
    return {
      call,
      tools: async () => (await sdk.listTools()).tools,
      create: async (input) => JSON.parse(await call('create_paste', input)),
      read: (input) => call('read_paste', input),
      refusal: (name, input) => call(name, input, true),
    };
  }

  describe("the MCP SDK's client", () => {
    let account, agent;
    beforeAll(async () => {
      account = await newAccount();
      agent = await connect(account.headers);
    });
    const unread = (input) => agent.refusal('read_paste', input);

    test('makes, lists, edits and deletes a paste', async () => {
      const content = '日本😀\r\n"two"';
      const paste = await agent.create({ content, title: 'notes', expires: '1h' });
      expect((await client.raw(paste)).text).toBe(content);
      expect(await agent.read({ link: paste.url })).toBe(
        `${paste.url}, "notes", 17 bytes\nLines 1-2 of 2.\n\n1: 日本😀\n2: "two"\n\nThat is the end of the text.`,
      );
      const { items } = JSON.parse(await agent.call('list_pastes', { title: 'notes' }));
      expect(items).toMatchObject([{ url: paste.url, title: 'notes', size: 17 }]);

      const edit = await agent.create({ content: 'edited', revises: paste.id });
      expect(await agent.read({ link: paste.id, grep: null })).toContain(
        `newer version: ${edit.id}`,
      );
      expect(rowsIn(await agent.read({ link: `${paste.rawUrl}?latest` }))).toEqual(['edited']);
      await agent.call('delete_paste', { link: paste.url });
      expect(await unread({ link: edit.url })).toMatch(/^This paste was deleted/);

      const others = await client.create('not mine');
      expect(await agent.refusal('delete_paste', { link: others.url })).toMatch(/delete token/);
      const link = `${server.siteUrl}/delete#${others.id}.${others.deleteToken}`;
      await agent.call('delete_paste', { link });
      expect((await client.raw(others)).status).toBe(410);
    });

    test('reads and searches a large log by following each result', async () => {
      const lines = Array.from(
        { length: 100_000 },
        (_, at) => `${at % 40 ? 'ok' : 'FAIL'} step ${at}`,
      );
      const { url } = await upload(account.headers, lines.join('\n'));
      async function follow(input) {
        const text = await agent.read(input);
        expect(text).toMatch(/ \d+-\d+ of 100000\./);
        expect(text.length).toBeLessThan(34_000);
        return [...rowsIn(text), ...(nextIn(text) ? await follow(nextIn(text)) : [])];
      }
      expect(await follow({ link: `${url}#L97501-L200000` })).toEqual(lines.slice(97_500));
      expect(await follow({ link: url, grep: 'fail' })).toEqual(
        lines.filter((line) => line.startsWith('FAIL')),
      );
      expect(await agent.read({ link: url, grep: 'FAIL.*7' })).toMatch(/not a regular expression/);
      expect(await unread({ link: url, lines: 100_001 })).toMatch(/has 100,000 lines/);
    });

    test("takes any of the site's links, and no other", async () => {
      const files = ['a.txt', 'src/b c.txt'].map((name) => ({ name, content: `top\n${name}\n` }));
      const { id, url, rawUrl } = await agent.create({ files });
      expect(await agent.read({ link: id })).toMatch(/2 files[^]*"a.txt"[^]*"src\/b c.txt"/);
      const signed = (await answer(client.rawLink({ id }))).url;
      for (const link of [
        `${url}#file=src/b%20c.txt&L2`,
        ` ${url.replace('http://', '')}.py#L2&file=src/b%20c.txt `,
        `${id}#file=src/b c.txt&L2-L3`,
        `${rawUrl}/src/b%20c.txt?lines=2`,
        `${signed}/src/b%20c.txt?lines=2`,
        `${url}/embed?file=src/b+c.txt&lines=2`,
      ])
        expect(rowsIn(await agent.read({ link })), link).toEqual(['src/b c.txt']);
      expect(await unread({ link: `https://else.test/${id}` })).toMatch(/another site/);
      for (const link of ['', 'settings', `${url}/compare/${id}`, `file:///${id}`, 7])
        expect(await unread({ link })).toMatch(/^link: expected a paste's link/);
      expect(await agent.refusal('delete_paste', { link: `${rawUrl}/a.txt` })).toMatch(/one file/);
    });

    test('uses a view only when asked to, and when all of the paste fits', async () => {
      const { id: link } = await agent.create({ content: 'a\nb', maxViews: 1, password: 'pw' });
      expect(await unread({ link, password: 'pw' })).toMatch(/only once. No view was used/);
      expect(await unread({ link, useView: true })).toMatch(/needs its password/);
      const asked = { link, useView: true, password: 'pw', lines: '1' };
      expect(await unread({ ...asked, password: 'wrong' })).toMatch(/not the password/);
      expect(await agent.read(asked)).toMatch(/used its last view.*\na\nb$/);
      expect(await unread(asked)).toMatch(/has been read/);

      const large = await agent.create({ content: 'x'.repeat(70_000), maxViews: 1 });
      expect(await unread({ link: large.id, useView: true })).toMatch(/No view was used/);
      expect((await client.reveal(large)).text).toHaveLength(70_000);
    });

    test('reads a live paste as it grows', async () => {
      const { id } = await answer(client.api('POST', 'streams', account.headers), 201);
      const append = (offset, text) =>
        answer(
          client.send('POST', `/api/v1/streams/${id}?offset=${offset}`, account.headers, text),
        );
      expect(await agent.read({ link: id })).toMatch(/0 lines so far/);
      await append(0, 'one\ntw');
      expect(await agent.read({ link: id })).toMatch(/of 2 so far[^]*2: tw\n[^]*still being/);
      await append(6, 'o\nthree\n');
      expect(rowsIn(await agent.read({ link: id, lines: '2-9' }))).toEqual(['two', 'three']);
    });

    test("is refused what the API refuses, in the API's words", async () => {
      for (const input of [
        { content: WITH_A_CREDENTIAL, visibility: 'public' },
        { content: 'x'.repeat(ACCOUNT_LIMIT + 1) },
        { content: 'a', expires: 'soon' },
        { content: 'a', brun: true },
        {},
      ]) {
        const { json } = await client.api('POST', 'pastes/json', account.headers, input);
        expect(await agent.refusal('create_paste', input)).toBe(json.detail);
      }
      await expect(connect({})).rejects.toThrow(/Send an API token/);
    });

    test('is offered, and allowed, only what its token can do', async () => {
      const { id: link } = await agent.create({ content: 'once', maxViews: 1 });
      const [reader, creator] = [
        await connect((await newToken(account, { readOnly: true })).headers),
        await connect((await newToken(account, { createOnly: true })).headers),
      ];
      const harmless = async ({ tools }) =>
        Object.fromEntries(
          (await tools()).map((tool) => [tool.name, tool.annotations.readOnlyHint]),
        );
      expect(await harmless(agent)).toEqual({
        create_paste: false,
        read_paste: false,
        list_pastes: true,
        delete_paste: false,
      });
      expect(await harmless(reader)).toEqual({ read_paste: true, list_pastes: true });
      expect(await harmless(creator)).toEqual({ create_paste: false });

      expect(await reader.refusal('create_paste', { content: 'a' })).toMatch(/read-only/);
      expect(await reader.refusal('delete_paste', { link })).toMatch(/read-only/);
      expect(await reader.refusal('read_paste', { link, useView: true })).toMatch(/read-only/);
      for (const name of ['read_paste', 'list_pastes', 'delete_paste'])
        expect(await creator.refusal(name, { link })).toMatch(/can only create/);
      expect((await client.raw(await creator.create({ content: 'made' }))).text).toBe('made');
      expect((await client.reveal({ id: link })).text).toBe('once');
    });
  });
}
