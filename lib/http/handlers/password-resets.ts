import { z } from 'zod';
import { summariseUser } from '@/lib/accounts/own-account';
import { askForReset, resetPassword } from '@/lib/accounts/password-reset';
import { forgotPasswordSchema, resetPasswordSchema } from '@/lib/shared/api/account-schemas';
import { userSummary } from '@/lib/shared/api/account-types';
import { group, operation } from '../route';

export const passwordResetRoutes = group(
  { section: 'Accounts', label: 'account' },

  operation({
    id: 'askForReset',
    method: 'POST',
    path: '/api/v1/password-resets',
    summary: 'Have a reset link mailed',
    caller: 'unchecked',
    limit: 'signUps',
    body: forgotPasswordSchema,
    example: { login: 'yourname' },
    status: 202,
    reply: z.object({ detail: z.string() }),
    errors: ['forbidden'],
    async handle({ services, body }) {
      await askForReset(services, body.login);
      return { detail: 'If that account has an email address, a link is on its way to it.' };
    },
  }),

  operation({
    id: 'resetPassword',
    method: 'POST',
    path: '/api/v1/password-resets/complete',
    summary: 'Set a password by a reset link',
    caller: 'unchecked',
    body: resetPasswordSchema,
    example: { token: 'SECRET', newPassword: 'NEW PASSWORD' },
    reply: userSummary,
    errors: ['forbidden'],
    handle: async ({ services, body }) =>
      summariseUser(await resetPassword(services, body.token, body.newPassword)),
  }),
);
