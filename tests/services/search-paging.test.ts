// Paging through a search, against what a plain reading of the same pastes gives.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { deletePaste } from '@/lib/pastes/delete-paste';
import { claimPastes } from '@/lib/pastes/owned-pastes';
import { keepIndex } from '@/lib/pastes/search/backfill';
import { searchOwnPastes } from '@/lib/pastes/search/search-pastes';
import { entryParts } from '@/lib/pastes/search/terms';
import { listQuerySchema } from '@/lib/shared/api/account-schemas';
import { DAY, HOUR, SECOND } from '@/lib/shared/units/duration';
import { newName } from '../support/accounts';
import { ownerIn } from '../support/owner';
import { inProcessApp } from '../support/services';

const app = inProcessApp();
const owner = ownerIn(app);

const idsOf = (pastes) => pastes.map(({ id }) => id);

async function allPages(query) {
  const seen = [];
  let cursor;
  do {
    const asked = listQuerySchema.parse({ ...query, cursor });
    const page = await searchOwnPastes(app.services, owner.caller, asked);
    seen.push(...idsOf(page.items));
    cursor = page.nextCursor;
  } while (cursor);
  return seen;
}

test('every match comes once, however they are spread in time', async () => {
  const row = await app.row(await owner.paste('needle'));
  // A crowded stretch, a crowded second, and then a few over years.
  const ages = [
    ...Array.from({ length: 600 }, (_, at) => 30 * DAY + at * 50),
    ...Array.from({ length: 510 }, () => 40 * DAY),
    ...Array.from({ length: 70 }, (_, at) => at ** 3 * HOUR),
  ];
  const rows = ages.map((age, at) => ({
    ...row,
    id: `paste${`${at}`.padStart(11, '0')}`,
    title: at % 20 === 0 ? 'wanted' : null,
    createdAt: new Date(app.time - age),
  }));
  await app.prisma.paste.createMany({ data: rows });
  await app.pglite.query(
    `INSERT INTO search_entries SELECT id, 0, at, array_to_tsvector(terms)
       FROM json_to_recordset($1) AS (id text, at timestamptz, terms text[])`,
    [
      rows.map((paste) => ({
        ...{ id: paste.id, at: paste.createdAt },
        terms: [...entryParts(paste.ownerId, paste, new Set(['NEEDLE']))][0].terms,
      })),
    ],
  );

  const asked = vi.spyOn(app.db, 'matchingEntries');
  const seen = await allPages({ q: 'needle', title: 'wanted', limit: '20' });
  const wanted = rows.filter(({ title }) => title).reverse();
  expect(seen).toEqual(idsOf(wanted.sort((a, b) => b.createdAt - a.createdAt)));
  const given = asked.mock.settledResults.map(({ value }) => value.length);
  expect(Math.max(...given)).toBe(510);
});

const SEED = 1;
/** The filler sorts between them, so in a large entry they fall into different parts. */
const WORDS = ['alpha', 'beta', 'yankee', 'zulu'];
const FILLER = Array.from({ length: 1100 }, (_, at) => `m${at}`).join(' ');

const oneOf = fc.constantFrom;
const rarely = (...values) => oneOf(...values, ...Array(4 * values.length));
const facets = { visibility: oneOf('unlisted', 'private'), syntax: oneOf('rust', 'go') };

const anyStep = fc.record({
  ...facets,
  afterMs: oneOf(0, 0, 0, 1, 400, SECOND, HOUR, 40 * DAY),
  kind: rarely('foreign', 'anonymous', 'claimed', 'limited', 'deleted', 'expiring'),
  then: rarely('edit', 'edit and undo'),
  title: rarely('Beta notes', 'Notes'),
  filler: rarely(FILLER),
  words: fc.subarray(WORDS, { minLength: 1 }),
});

const anyQuery = fc.record(
  {
    ...facets,
    words: fc.subarray(WORDS, { minLength: 1, maxLength: 3 }),
    title: rarely('OTE'),
    limit: oneOf('2', '7', '25'),
  },
  { requiredKeys: ['words'] },
);

/** Gives the paste if the owner's searches should find it, with the words that they should go by. */
async function play({ afterMs, kind, then, filler, words, ...chosen }, other) {
  app.pass(afterMs);
  const isOwnerless = kind === 'anonymous' || kind === 'claimed';
  const { caller } = kind === 'foreign' ? other : owner;
  const options = {
    ...JSON.parse(JSON.stringify(chosen)),
    expires: kind === 'expiring' ? '1s' : '1y',
    ...(kind === 'limited' && { maxViews: '2' }),
    ...(isOwnerless && { visibility: 'unlisted' }),
  };
  const text = `${words.join('_')} ${filler ?? ''}`;
  let paste = await app.create(text, options, isOwnerless ? {} : { caller });
  if (kind === 'claimed') await claimPastes(app.services, caller.user.id, [paste]);
  else if (kind === 'deleted') await owner.remove(paste);
  if (kind && kind !== 'claimed') return [];

  if (then) {
    const { title, syntax } = options;
    const named = { revises: paste.id, syntax, ...(title && { title }) };
    const edit = await app.create('zulu', named, { caller });
    if (then === 'edit') [paste, words] = [edit, ['zulu']];
    else await deletePaste(app.services, edit.id, null, caller, { only: true });
  }
  const inTitle = options.title?.toLowerCase().split(' ') ?? [];
  return [{ ...options, id: paste.id, at: app.time, words: [...words, ...inTitle] }];
}

test('the pages hold exactly the caller’s matching pastes, newest first', async () => {
  const data = { id: newName(), username: newName(), role: 'user', createdAt: new Date() };
  const other = { caller: { ...owner.caller, user: await app.prisma.user.create({ data }) } };
  const made = [];
  for (const step of fc.sample(anyStep, { seed: SEED, numRuns: 70 }))
    made.push(...(await play(step, other)));
  await keepIndex(app.services);
  app.pass(SECOND);
  const active = made
    .filter(({ at }) => app.time < at + 365 * DAY)
    .sort((a, b) => b.at - a.at || (a.id < b.id ? 1 : -1));
  expect(active.length).toBeGreaterThan(25);

  const holds = fc.asyncProperty(anyQuery, async ({ words, ...filters }) => {
    const { visibility, syntax, title } = filters;
    const wanted = active
      .filter((paste) => words.every((word) => paste.words.includes(word)))
      .filter((paste) => !visibility || paste.visibility === visibility)
      .filter((paste) => !syntax || paste.syntax === syntax)
      .filter((paste) => !title || paste.title);
    expect(await allPages({ q: words.join(' '), ...filters })).toEqual(idsOf(wanted));
  });
  await fc.assert(holds, { seed: SEED, numRuns: 20 });
});
