import { z } from 'zod';
import { checkLink } from '@/lib/accounts/one-time-links';
import { summariseUser } from '@/lib/accounts/own-account';
import { askForReset, RESET_REQUESTED, resetPassword } from '@/lib/accounts/password-reset';
import {
  forgotPasswordSchema,
  linkCheckSchema,
  resetPasswordSchema,
} from '@/lib/shared/api/account-schemas';
import { usableLink, userSummary } from '@/lib/shared/api/account-types';
import { group, operation } from '../route';
import { signInBrowser } from '../sign-in-session';

export const passwordResetRoutes = group(
  { section: 'Accounts', label: 'account' },

  operation({
    id: 'askForReset',
    method: 'POST',
    path: '/api/v1/password-resets',
    summary: 'Request a password reset email',
    description:
      'The reply is the same whether or not the account exists. A site that sends no mail answers 403.',
    caller: 'unchecked',
    limit: 'signUps',
    body: forgotPasswordSchema,
    example: { login: 'yourname' },
    status: 202,
    reply: z.object({ detail: z.string() }),
    errors: ['forbidden'],
    async handle({ services, body }) {
      await askForReset(services, body.login);
      return { detail: RESET_REQUESTED };
    },
  }),

  operation({
    id: 'resetPassword',
    method: 'POST',
    path: '/api/v1/password-resets/complete',
    summary: 'Set a new password with a reset link',
    description:
      "This lifts a lockout on the account. From the site's own pages, it also signs the browser in.",
    caller: 'unchecked',
    body: resetPasswordSchema,
    example: { token: 'SECRET', newPassword: 'NEW PASSWORD' },
    reply: userSummary,
    errors: ['forbidden'],
    async handle(call) {
      const user = await resetPassword(call.services, call.body.token, call.body.newPassword);
      await signInBrowser(call, user);
      return summariseUser(user);
    },
  }),

  operation({
    id: 'checkLink',
    method: 'POST',
    path: '/api/v1/links/check',
    summary: 'Check an invitation, reset or setup link',
    description: 'This does not use the link up. One that no longer works gets 403.',
    caller: 'unchecked',
    onlyReads: true,
    body: linkCheckSchema,
    example: { purpose: 'reset', token: 'SECRET' },
    reply: usableLink,
    errors: ['forbidden'],
    handle: ({ services, body }) => checkLink(services, body),
  }),
);
