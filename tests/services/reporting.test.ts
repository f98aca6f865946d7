import { describe, expect, test } from 'vitest';
import { sweep } from '@/lib/pastes/sweep';
import { DAY, SECOND } from '@/lib/shared/units/duration';
import { answer } from '../support/accounts';
import { callsOn } from '../support/calls';
import { expectProblem } from '../support/client';
import { bodyFiles } from '../support/data-dir';
import { ADMIN_TOKEN } from '../support/server';
import { inProcessApp } from '../support/services';

const app = inProcessApp({ ADMIN_TOKEN });
const { create, queue, report, reveal, rule } = callsOn(app);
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
  });
});
