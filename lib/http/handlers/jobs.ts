import { z } from 'zod';
import { pasteRef } from '@/lib/infra/log/log-safety';
import { type RunOptions, SCHEDULED_JOBS } from '@/lib/jobs/catalog';
import { runUnderLease } from '@/lib/jobs/scheduled-jobs';
import { pagingSchema } from '@/lib/shared/api/account-schemas';
import { pageOf } from '@/lib/shared/api/api-types';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { deadLetter } from '@/lib/shared/api/moderation-types';
import { codeList } from '../openapi/prose';
import { flagOf } from '../request-fields';
import { describedBy, group, operation } from '../route';

const DEAD_LETTERS_PER_PAGE = 100;
const EVENT_ID = /^[0-9a-f-]{36}$/;

const RUN_FLAGS = {
  dryRun: z.boolean().describe('Change nothing. `sweep` and `orphans` report what they would do.'),
  confirm: z
    .boolean()
    .describe(
      'Let `orphans` go on despite an unusual count, or start `rescan` or `search-index` again. `rescan` and `search-index` start again from the beginning.',
    ),
  unpaced: z.boolean().describe('Sweep at full speed, with no pause between batches.'),
} satisfies Partial<Record<keyof RunOptions, z.ZodType>>;

/** A misspelt dryRun must not start a real run. */
function runOptionsOf(url: URL): RunOptions {
  const flags = Object.keys(RUN_FLAGS);
  if ([...url.searchParams.keys()].some((name) => !flags.includes(name)))
    throw invalidField('query', `unknown option. The options are ${flags.join(', ')}.`);
  return Object.fromEntries(flags.map((name) => [name, flagOf(url, name)]));
}

export const jobRoutes = group(
  { section: 'Administration', label: 'admin' },

  operation({
    id: 'runJob',
    method: 'POST',
    path: '/api/v1/admin/jobs/:name',
    summary: 'Run a job now',
    description:
      'The reply comes when the job ends. A proxy or CDN may time out first, so for a long job call an instance directly.',
    caller: 'admin',
    params: { name: `One of ${codeList(SCHEDULED_JOBS.map(({ name }) => name))}.` },
    query: describedBy(z.object(RUN_FLAGS).partial()),
    example: { dryRun: true },
    reply: z.record(z.string(), z.unknown()).describe('Counts of what the job did.'),
    errors: ['not_found', 'pending'],
    async handle({ services, url, params }) {
      const job = SCHEDULED_JOBS.find(({ name }) => name === params.name);
      if (!job) {
        const names = SCHEDULED_JOBS.map(({ name }) => name).join(', ');
        throw new PastewellError('not_found', `There is no such job. The jobs are ${names}.`);
      }
      const counts = await runUnderLease(services, job, runOptionsOf(url));
      if (counts) return { ...counts };
      throw new PastewellError(
        'pending',
        'This job is already running. Try again when it has finished.',
      );
    },
  }),

  operation({
    id: 'listDeadLetters',
    method: 'GET',
    path: '/api/v1/admin/dead-letters',
    summary: 'List dead letters',
    description: 'A dead letter is a background task that failed on every attempt.',
    caller: 'admin',
    query: describedBy(z.object({ cursor: pagingSchema.shape.cursor })),
    reply: pageOf(deadLetter),
    async handle({ services, url }) {
      const cursor = url.searchParams.get('cursor') ?? '';
      if (cursor !== '' && !EVENT_ID.test(cursor))
        throw invalidField('cursor', 'expected the nextCursor from the previous page.');

      const events = await services.db.listDeadEvents(cursor, DEAD_LETTERS_PER_PAGE);
      const items = events.map(({ id, topic, subjectId, attempts, lastError, ...times }) => ({
        id,
        topic,
        paste: pasteRef(subjectId),
        attempts,
        lastError,
        createdAt: times.createdAt.toISOString(),
        deadAt: (times.deadAt ?? times.createdAt).toISOString(),
      }));
      return { items, nextCursor: items[DEAD_LETTERS_PER_PAGE - 1]?.id ?? null };
    },
  }),

  operation({
    id: 'retryDeadLetter',
    method: 'POST',
    path: '/api/v1/admin/dead-letters/:id/retry',
    summary: 'Retry a dead letter',
    caller: 'admin',
    errors: ['not_found'],
    async handle({ services: { db, now }, params: { id } }) {
      if (EVENT_ID.test(id) && (await db.reviveEvent(id, new Date(now())))) return;
      throw new PastewellError(
        'not_found',
        'There is no such dead letter. It may have been retried already.',
      );
    },
  }),
);
