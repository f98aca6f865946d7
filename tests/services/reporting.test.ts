import { describe, expect, test } from 'vitest';
import { applyRetention } from '@/lib/abuse/retention';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, SECOND } from '@/lib/shared/units/duration';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { expectProblem, times } from '../support/client';
import { bodyFiles } from '../support/data-dir';
import { ADMIN_TOKEN } from '../support/server';
import { inProcessApp } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const { create, queue, report, reveal, rule, takeDown } = callsOn(app);
const sweepAfter = (ms) => (app.pass(ms), sweep(app.services));

describe('a burn paste that has been read', () => {
  test.each(['before', 'after'])('is reported %s the sweep, and stays unreadable', async (when) => {
    const paste = await create('text', 'burn=true');
    await reveal(paste);
    if (when === 'after') await sweepAfter(SECOND);
    await answer(report(paste, {}, { reason: 'phishing', details: 'It asked for my PIN' }), 202);
    expectProblem(await rule(paste, 'preview', {}), 410, 'gone');

    await sweepAfter(SECOND);
    expect(await queue()).toMatchObject([
      {
        paste: { id: paste.id, state: 'burned', erased: true, addressKnown: true },
        reports: [{ details: 'It asked for my PIN' }],
      },
    ]);
    expect(bodyFiles(app.dataDir)).toEqual([]);
    app.pass(DAY);
    expectProblem(await report(paste), 410, 'gone');

    const live = await create('text', 'expires=never');
    await report(live);
    app.pass(31 * DAY);
    await applyRetention(app.services);
    expect(await app.prisma.report.findMany()).toMatchObject([{ pasteId: live.id }]);
  });
});

describe("a visitor's second report", () => {
  const say = (paste, details) => report(paste, {}, { reason: 'spam', details });

  test('reopens the first after a dismissal or a restore, and tells moderators again', async () => {
    const paste = await create('text');
    const reopened = [{ openReports: 1, reports: [{ details: 'First', resolvedAt: null }] }];
    await say(paste, 'First');
    await rule(paste, 'dismiss');
    await answer(report(paste), 202);
    expect(await queue()).toMatchObject(reopened);
    await takeDown(paste);
    await rule(paste, 'restore');
    await answer(say(paste, 'First'), 202);
    expect(await queue()).toMatchObject(reopened);
    expect(await app.prisma.outboxEvent.count({ where: { topic: 'report.created' } })).toBe(3);
  });

  test('adds its details up to a limit, counts once, and outlives a dismissal that missed it', async () => {
    const paste = await create('text');
    await say(paste, 'First');
    const seen = (await queue())[0].reports.map(({ id }) => id);
    await times(4, (at) => answer(say(paste, `${at}`.repeat(2000)), 202));
    await rule(paste, 'dismiss', { seen });

    const [{ openReports, reports }] = await queue();
    expect(openReports).toBe(1);
    expect(reports[0].details.split('\n\n').sort()).toEqual([
      ...['0', '1', '2', '3'].map((digit) => digit.repeat(2000)),
      'First',
    ]);
    const refusal = await say(paste, '4'.repeat(2000));
    expectProblem(refusal, 400, 'invalid_request');
    expect(refusal.json.detail).toContain('10,000 characters');
  });
});
