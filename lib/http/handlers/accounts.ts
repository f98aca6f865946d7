import { z } from 'zod';
import {
  changePassword,
  confirmIdentity,
  deleteAccount,
  describeAccount,
  disconnectProvider,
  setDefaults,
  summariseUser,
} from '@/lib/accounts/own-account';
import { findInvitation, signUp } from '@/lib/accounts/sign-up';
import type { SignedIn } from '@/lib/callers/caller';
import { limitSignUp } from '@/lib/callers/limits';
import { refuseBannedAddress } from '@/lib/callers/screen';
import { claimPastes, deleteOwnPastes } from '@/lib/pastes/owned-pastes';
import * as schemas from '@/lib/shared/api/account-schemas';
import { account, userSummary } from '@/lib/shared/api/account-types';
import type { ErrorCode } from '@/lib/shared/errors';
import { clearSessionCookie } from '../authenticate';
import { holdStream } from '../reply-memory';
import { UNCACHED } from '../responses';
import { type Call, group, operation } from '../route';

const CONFIRMATION_ERRORS: ErrorCode[] = ['password_required', 'wrong_password', 'forbidden'];

/** The caller's user, once the current password has been checked. */
function confirmed({
  services,
  caller,
  body,
}: Call<never, SignedIn, unknown, { password?: string }>) {
  return confirmIdentity(services, caller, body.password);
}

/** For a change that has ended every session, the caller's among them. */
function signOut({ services, host, replyHeaders }: Call<never>): void {
  if (host !== 'content') replyHeaders['Set-Cookie'] = clearSessionCookie(services.config);
}

export const accountRoutes = group(
  { section: 'Accounts', label: 'account' },

  operation({
    id: 'signUp',
    method: 'POST',
    path: '/api/v1/accounts',
    summary: 'Create an account',
    description:
      'A sign-up with a valid invitation uses it up, and does not count toward the rate limit.',
    caller: 'anyone',
    body: schemas.signUpSchema,
    example: { username: 'yourname', password: 'PASSWORD' },
    status: 201,
    reply: userSummary,
    errors: ['forbidden', 'username_taken'],
    async handle({ services, client, caller, body }) {
      // A whole office may be invited from one IP address, and each invitation works only once.
      if (!(await findInvitation(services, body))) await limitSignUp(services, client, caller);
      await refuseBannedAddress(services, client, caller);
      return summariseUser(await signUp(services, caller, body));
    },
  }),

  operation({
    id: 'getAccount',
    method: 'GET',
    path: '/api/v1/account',
    summary: 'Get your account details',
    caller: 'account',
    reply: account,
    handle: ({ services, caller }) => describeAccount(services, caller.user),
  }),

  operation({
    id: 'setDefaults',
    method: 'PUT',
    path: '/api/v1/account/defaults',
    summary: 'Set your defaults for new pastes',
    description: "A field that is null or left out goes back to the site's default.",
    caller: 'account',
    body: schemas.defaultsSchema,
    example: { expires: '1d', visibility: 'private' },
    handle: ({ services, caller, body }) => setDefaults(services, caller.user, body),
  }),

  operation({
    id: 'changePassword',
    method: 'PUT',
    path: '/api/v1/account/password',
    summary: 'Change your password',
    description: 'This signs out every browser. API tokens keep working.',
    caller: 'account',
    body: schemas.passwordChangeSchema,
    example: { password: 'PASSWORD', newPassword: 'NEW PASSWORD' },
    errors: CONFIRMATION_ERRORS,
    async handle(call) {
      await changePassword(call.services, await confirmed(call), call.body.newPassword);
      signOut(call);
    },
  }),

  operation({
    id: 'changeEmail',
    method: 'PUT',
    path: '/api/v1/account/email',
    summary: 'Change your email address',
    caller: 'account',
    body: schemas.emailChangeSchema,
    example: { password: 'PASSWORD', email: 'name@example.com' },
    errors: CONFIRMATION_ERRORS,
    async handle(call) {
      const user = await confirmed(call);
      await call.services.db.changeUser(user.id, { email: call.body.email });
    },
  }),

  operation({
    id: 'disconnectProvider',
    method: 'DELETE',
    path: '/api/v1/account/providers/:name',
    summary: 'Disconnect a sign-in provider',
    description: 'It gets 403 if that is your only way to sign in.',
    caller: 'account',
    params: { name: '`github` or `oidc`.' },
    body: schemas.confirmationSchema,
    example: { password: 'PASSWORD' },
    errors: [...CONFIRMATION_ERRORS, 'not_found'],
    handle: async (call) =>
      disconnectProvider(call.services, await confirmed(call), call.params.name),
  }),

  operation({
    id: 'claimPastes',
    method: 'POST',
    path: '/api/v1/account/pastes/claim',
    summary: 'Move anonymous pastes into your account',
    description:
      'Takes active pastes that have no owner, each with all its versions. If together they would pass your quota, none is moved.',
    caller: 'account',
    body: schemas.claimSchema,
    example: { pastes: [{ id: 'PASTEID1', deleteToken: 'DELETE_TOKEN' }] },
    reply: z.object({ claimed: z.array(z.string()).describe('The ids that are now yours.') }),
    errors: ['quota_exceeded'],
    handle: async ({ services, caller, body }) => ({
      claimed: await claimPastes(services, caller.user.id, body.pastes),
    }),
  }),

  operation({
    id: 'deletePastes',
    method: 'POST',
    path: '/api/v1/account/pastes/delete',
    summary: 'Delete several of your pastes',
    description: 'Deletes every version of each.',
    caller: 'account',
    body: schemas.bulkDeleteSchema,
    example: { ids: ['PASTEID1', 'PASTEID2'] },
    reply: z.object({
      deleted: z.array(z.string()).describe('The ids that were yours and are now deleted.'),
    }),
    handle: async ({ services, caller, body }) => ({
      deleted: await deleteOwnPastes(services, caller.user.id, body.ids),
    }),
  }),

  operation({
    id: 'exportAccount',
    method: 'GET',
    path: '/api/v1/account/export',
    summary: 'Download all your pastes',
    description: 'Returns a ZIP, which is built as you read it.',
    caller: 'account',
    reply: 'application/zip',
    async handle(call) {
      const {
        services,
        request,
        caller: { user },
      } = call;
      holdStream(call, services.config.maxPasteBytes);
      // The ZIP library is large, and few processes ever need it.
      const { exportAccount } = await import('@/lib/accounts/export-account');
      return new Response(request.method === 'HEAD' ? null : exportAccount(services, user), {
        headers: {
          ...UNCACHED,
          'Content-Type': 'application/zip',
          'Content-Disposition': `attachment; filename="pastes-of-${user.username}.zip"`,
        },
      });
    },
  }),

  operation({
    id: 'deleteAccount',
    method: 'DELETE',
    path: '/api/v1/account',
    summary: 'Delete your account and its pastes',
    description:
      'It cannot be undone, and frees the username. The reply comes once every paste is deleted.',
    caller: 'account',
    body: schemas.confirmationSchema,
    example: { password: 'PASSWORD' },
    errors: CONFIRMATION_ERRORS,
    async handle(call) {
      await deleteAccount(call.services, await confirmed(call));
      signOut(call);
    },
  }),
);
