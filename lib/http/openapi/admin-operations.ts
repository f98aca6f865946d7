import { z } from 'zod';
import { userChangeSchema } from '@/lib/shared/account-schemas';
import { userQuerySchema } from '@/lib/shared/moderation-schemas';
import { deadLetter } from './moderation-replies';
import type { Operations } from './operation';
import { PAGING_NOTES } from './paste-operations';
import { oneTimeLink, pageOf, userSummary } from './replies';

export const ADMINISTRATION: Operations = {
  'GET /admin/users': {
    id: 'listUsers',
    summary: 'List users',
    caller: 'moderator',
    query: userQuerySchema,
    notes: { ...PAGING_NOTES, name: 'The start of a username.' },
    status: 200,
    reply: pageOf(userSummary),
  },
  'PATCH /admin/users/{name}': {
    id: 'changeUser',
    summary: 'Ban a user, or change their role',
    description: 'A moderator may ban and unban ordinary users. All else takes an admin.',
    caller: 'moderator',
    body: userChangeSchema,
    example: { banned: true },
    status: 200,
    reply: userSummary,
    errors: ['not_found'],
  },
  'POST /admin/users/{name}/reset-link': {
    id: 'createResetLink',
    summary: 'Make a password reset link',
    caller: 'admin',
    status: 201,
    reply: oneTimeLink,
    errors: ['not_found'],
  },
  'POST /admin/invites': {
    id: 'createInvite',
    summary: 'Make an invitation',
    caller: 'admin',
    status: 201,
    reply: oneTimeLink,
  },
  'POST /admin/jobs/{name}': {
    id: 'runJob',
    summary: 'Run a job now',
    caller: 'admin',
    query: z.object({ dryRun: z.boolean(), confirm: z.boolean(), unpaced: z.boolean() }).partial(),
    notes: {
      name: 'Such as sweep or orphans.',
      dryRun: 'Count, and change nothing.',
      confirm: 'Go on where the job would halt for an operator.',
      unpaced: 'Sweep without resting between batches.',
    },
    example: { dryRun: true },
    status: 200,
    reply: z.record(z.string(), z.unknown()).describe("The job's counts."),
    errors: ['not_found', 'pending'],
  },
  'GET /admin/dead-letters': {
    id: 'listDeadLetters',
    summary: 'List events that kept failing',
    caller: 'admin',
    query: z.object({ cursor: z.string().optional() }),
    notes: PAGING_NOTES,
    status: 200,
    reply: pageOf(deadLetter),
  },
  'POST /admin/dead-letters/{id}/retry': {
    id: 'retryDeadLetter',
    summary: 'Try such an event again',
    caller: 'admin',
    status: 204,
    errors: ['not_found'],
  },
};
