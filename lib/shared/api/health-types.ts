// The reply about the site's health. Browser code imports only the types.
import { z } from 'zod';
import { count, named, time } from './api-types';

export const finding = named(
  'Finding',
  z.object({
    key: z.string().describe('Stays the same for as long as the problem lasts.'),
    level: z
      .enum(['critical', 'warning', 'notice'])
      .describe(
        '`critical`: visitors are affected. `warning`: something needs fixing. `notice`: the configuration is worth a look.',
      ),
    message: z.string().describe('What is wrong, and what to do.'),
  }),
);
export type Finding = z.output<typeof finding>;

const serviceHealth = z.object({
  key: z.string().describe('A finding about this service has the same key.'),
  name: z.string(),
  state: z
    .enum(['answering', 'quiet', 'failing', 'unknown'])
    .describe(
      '`answering`: it passed a probe. `quiet`: it is not probed, and none of its jobs is failing. `failing`: it has a finding. `unknown`: its state is kept in the database, which cannot be read.',
    ),
});
export type ServiceHealth = z.output<typeof serviceHealth>;

const jobBacklog = z.object({
  topic: z.string(),
  waiting: count,
  failing: count.describe('How many of the waiting tasks have failed, and will be retried.'),
  dead: count.describe('Dead letters.'),
  dueSince: time.nullable().describe('When the most overdue one was due. Null if none is due.'),
});
export type JobBacklog = z.output<typeof jobBacklog>;

export const health = named(
  'Health',
  z.object({
    version: z.string(),
    instance: z.string().describe('The host name of the instance that answered.'),
    checkedAt: time,
    disk: z
      .object({ freeBytes: count, totalBytes: count })
      .nullable()
      .describe(
        'The fullest disk under `DATA_DIR`. Null if no data is kept there, or it cannot be read.',
      ),
    backup: z
      .object({ lastAt: time.nullable() })
      .nullable()
      .describe(
        'When `pastewell backup` last completed, with a null `lastAt` for never. Null if the database cannot be read.',
      ),
    services: z.array(serviceHealth).describe('The services that are configured.'),
    backlogs: z
      .array(jobBacklog)
      .nullable()
      .describe('Jobs with work left. Null if the database cannot be read, or with `READ_ONLY`.'),
    findings: z.array(finding).describe('The most serious first.'),
  }),
);
export type Health = z.output<typeof health>;
