import { changeUser, createInvite, resetLinkFor } from '@/lib/accounts/manage-users';
import { summariseUser } from '@/lib/accounts/own-account';
import { userChangeSchema } from '@/lib/shared/api/account-schemas';
import { oneTimeLink, userSummary } from '@/lib/shared/api/account-types';
import { pageOf } from '@/lib/shared/api/api-types';
import { userQuerySchema } from '@/lib/shared/api/moderation-schemas';
import { paragraphs } from '../openapi/prose';
import { group, operation } from '../route';

export const userRoutes = group(
  { section: 'Administration', label: 'admin' },

  operation({
    id: 'listUsers',
    method: 'GET',
    path: '/api/v1/admin/users',
    summary: 'List users',
    caller: 'moderator',
    query: userQuerySchema,
    reply: pageOf(userSummary),
    async handle({ services: { db }, query: { name = '', cursor = '', limit = 50 } }) {
      const prefix = name.trim().toLowerCase();
      const users = await db.listUsers(prefix, cursor.replaceAll('\0', ''), limit + 1);
      const items = users.slice(0, limit).map(summariseUser);
      const last = users.length > limit ? items.at(-1) : undefined;
      return { items, nextCursor: last?.username ?? null };
    },
  }),

  operation({
    id: 'changeUser',
    method: 'PATCH',
    path: '/api/v1/admin/users/:name',
    summary: 'Ban a user, or change their role',
    description: paragraphs(
      'Moderators can ban and unban ordinary users. Everything else needs an admin, and nobody can change their own account.',
      "A ban ends the user's sessions, blocks their tokens and hides their public list. Their pastes stay up, unless you [ban them](#ban) with `endPastes`.",
    ),
    params: { name: 'A username.' },
    caller: 'moderator',
    body: userChangeSchema,
    example: { banned: true },
    reply: userSummary,
    errors: ['forbidden', 'not_found'],
    handle: async ({ services, caller, params, body }) =>
      summariseUser(await changeUser(services, caller, params.name, body)),
  }),

  operation({
    id: 'createResetLink',
    method: 'POST',
    path: '/api/v1/admin/users/:name/reset-link',
    summary: 'Create a password reset link',
    description: 'It works once, for an hour. Creating it and using it are both audited.',
    params: { name: 'A username.' },
    caller: 'admin',
    status: 201,
    reply: oneTimeLink,
    errors: ['not_found'],
    handle: ({ services, caller, params }) => resetLinkFor(services, caller, params.name),
  }),

  operation({
    id: 'createInvite',
    method: 'POST',
    path: '/api/v1/admin/invites',
    summary: 'Create an invitation',
    description:
      'It works once, for 7 days. Creating it and using it are both audited. It gets 403 if sign-up is closed.',
    caller: 'admin',
    status: 201,
    reply: oneTimeLink,
    handle: ({ services, caller }) => createInvite(services, caller),
  }),
);
