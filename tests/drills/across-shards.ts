// Features whose rules the contract leaves to tests/services, which runs on one database. On Citus
// their queries and transactions span nodes, so each test uses enough pastes to reach every shard.
import { expect, test } from 'vitest';
import { accountsOf, answer } from '../support/accounts';
import { expectProblem, times, withPassword } from '../support/client';
import { streamsOf } from '../support/streams';

const MANY = 12;
const idsOf = (pastes) => pastes.map(({ id }) => id).sort();
const statusesOf = (replies) => replies.map(({ status }) => status).sort();

export function acrossShards({ server, client }) {
  const { newAccount, newToken } = accountsOf({ server, client });
  const get = (path, headers) => answer(client.api('GET', path, headers));
  const listed = async (query, headers) => (await get(`pastes?${query}`, headers)).items;

  test("search finds its owner's pastes, page by page, until they are deleted", async () => {
    const [{ headers }, other] = await times(2, () => newAccount());
    const pastes = await times(MANY, (at) => client.create(`walrus number${at}`, {}, headers));
    await client.create('walrus', {}, other.headers);
    await client.create('walrus', {}, { ...headers, ...withPassword('sesame') });
    await expect.poll(async () => idsOf(await listed('q=walrus', headers))).toEqual(idsOf(pastes));

    const first = await get('pastes?q=walrus&limit=7', headers);
    const rest = await listed(`q=walrus&limit=7&cursor=${first.nextCursor}`, headers);
    expect(idsOf([...first.items, ...rest])).toEqual(idsOf(pastes));
    expect(await listed('q=walrus+number3', headers)).toMatchObject([{ id: pastes[3].id }]);

    await answer(client.remove(pastes[3]), 204);
    await answer(client.runJob('sweep'));
    expect(await listed('q=number3', headers)).toEqual([]);
    expect(await answer(client.runJob('search-index?confirm=true'))).toMatchObject({ failed: 0 });
  });

  test('a request link takes as many pastes as it has uses, however many race', async () => {
    const { headers } = await newAccount();
    const fields = { title: 'Logs', maxUses: 5 };
    const link = await answer(client.api('POST', 'requests', headers, fields), 201);
    const replies = await times(MANY, (at) =>
      client.send('POST', `/api/v1/requests/${link.id}/pastes`, {}, `log ${at}`),
    );
    expect(statusesOf(replies)).toEqual([...Array(5).fill(201), ...Array(MANY - 5).fill(410)]);

    const sent = replies.flatMap(({ status, json }, at) => (status === 201 ? { ...json, at } : []));
    expect(idsOf(await listed(`request=${link.id}`, headers))).toEqual(idsOf(sent));
    expect((await get('requests', headers)).items).toMatchObject([{ state: 'used', uses: 5 }]);
    for (const paste of sent) {
      expect((await client.reveal(paste, headers)).text).toBe(`log ${paste.at}`);
      expect((await client.reveal(paste)).status).toBe(403);
    }
  });

  test('a view limit admits that many of a crowd, and its owner sees each view', async () => {
    const { headers } = await newAccount();
    const pastes = await times(4, () => client.create('thrice', { maxViews: 3 }, headers));
    for (const paste of pastes) {
      const replies = await times(6, () => client.reveal(paste));
      expect(statusesOf(replies)).toEqual([200, 200, 200, 410, 410, 410]);
      expect(await get(`pastes/${paste.id}/reads`, headers)).toMatchObject({
        viewsLeft: 0,
        items: [{}, {}, {}],
      });
    }
    expect(idsOf(await listed('ended=true', headers))).toEqual(idsOf(pastes));
  });

  test("a create-only token makes members' pastes, which open for accounts alone", async () => {
    const [owner, member] = await times(2, () => newAccount());
    const { headers } = await newToken(owner, { createOnly: true });
    const pastes = await times(MANY, () =>
      client.create('ours', { visibility: 'members' }, headers),
    );
    for (const paste of pastes) {
      expect((await client.reveal(paste, member.headers)).text).toBe('ours');
      expect(statusesOf([await client.reveal(paste), await client.reveal(paste, headers)])).toEqual(
        [401, 403],
      );
    }
    expect(idsOf(await listed('visibility=members', owner.headers))).toEqual(idsOf(pastes));
  });

  test("an account's live paste is sealed, edited, found and deleted as a whole", async () => {
    const { headers } = await newAccount();
    const { start, append, end } = streamsOf(server, client);
    const versions = [await start({}, headers)];
    for (let at = 0; at < 20; at++) await answer(append(versions[0], at * 8, 'narwhal\n'));
    await answer(end(versions[0]));
    expect((await client.reveal(versions[0])).text).toBe('narwhal\n'.repeat(20));

    while (versions.length < MANY) {
      const revises = versions.at(-1).id;
      versions.push(await client.create(`narwhal edit${versions.length}`, { revises }, headers));
    }
    const { items } = await get(`pastes/${versions[0].id}/versions`);
    expect(items.map(({ id }) => id)).toEqual(versions.map(({ id }) => id));
    await expect
      .poll(() => listed(`q=edit${MANY - 1}`, headers))
      .toMatchObject([{ id: versions.at(-1).id }]);

    await answer(client.remove(versions[4]), 204);
    for (const paste of versions) expectProblem(await client.reveal(paste), 410, 'gone');
    expect(await listed('q=narwhal', headers)).toEqual([]);
  });
}
