import { requireRole } from '@/lib/callers/caller';
import { pasteRef } from '@/lib/infra/log-safety';
import { type RunOptions, SCHEDULED_JOBS } from '@/lib/jobs/catalog';
import { runUnderLease } from '@/lib/jobs/scheduled-jobs';
import { invalidField, PastewellError } from '@/lib/shared/errors';
import { authenticate } from '../authenticate';
import { flagOf } from '../request-fields';
import { json, noContent } from '../responses';
import { route, segmentAfter } from '../route';

const DEAD_LETTERS_PER_PAGE = 100;
const RUN_FLAGS: string[] = ['dryRun', 'confirm', 'unpaced'] satisfies (keyof RunOptions)[];
const EVENT_ID = /^[0-9a-f-]{36}$/;

/** `/api/v1/admin/jobs/NAME` */
export const jobRoute = route('api', {
  async POST(context) {
    const { services, url } = context;
    requireRole(await authenticate(context), 'admin');
    const job = SCHEDULED_JOBS.find(({ name }) => name === segmentAfter(url, 'jobs'));
    if (!job) {
      const names = SCHEDULED_JOBS.map(({ name }) => name).join(', ');
      throw new PastewellError('not_found', `There is no such job. The jobs are ${names}.`);
    }
    // A misspelt dryRun must not start a real run.
    if ([...url.searchParams.keys()].some((name) => !RUN_FLAGS.includes(name))) {
      throw invalidField('query', `unknown option. The options are ${RUN_FLAGS.join(', ')}.`);
    }

    const options = Object.fromEntries(RUN_FLAGS.map((name) => [name, flagOf(url, name)]));
    const counts = await runUnderLease(services, job, options);
    if (counts) return json(counts);
    throw new PastewellError('pending', 'This job is already running. Try again when it ends.');
  },
});

/** `/api/v1/admin/dead-letters` */
export const deadLettersRoute = route('api', {
  async GET(context) {
    requireRole(await authenticate(context), 'admin');
    const cursor = context.url.searchParams.get('cursor') ?? '';
    if (cursor !== '' && !EVENT_ID.test(cursor)) {
      throw invalidField('cursor', 'expected the nextCursor of the page before.');
    }

    const events = await context.services.db.listDeadEvents(cursor, DEAD_LETTERS_PER_PAGE);
    const items = events.map(
      ({ id, topic, subjectId, attempts, lastError, createdAt, deadAt }) => ({
        id,
        topic,
        paste: pasteRef(subjectId),
        attempts,
        lastError,
        createdAt,
        deadAt,
      }),
    );
    return json({ items, nextCursor: items[DEAD_LETTERS_PER_PAGE - 1]?.id ?? null });
  },
});

/** `/api/v1/admin/dead-letters/ID/retry` */
export const retryDeadLetterRoute = route('api', {
  async POST(context) {
    const { services, url } = context;
    requireRole(await authenticate(context), 'admin');
    const id = segmentAfter(url, 'dead-letters');
    if (EVENT_ID.test(id) && (await services.db.reviveEvent(id, new Date(services.now())))) {
      return noContent();
    }
    throw new PastewellError(
      'not_found',
      'There is no such dead letter. It may have been retried already.',
    );
  },
});
