import { z } from 'zod';
import * as schemas from '@/lib/shared/account-schemas';
import { MIN_ACCOUNT_PASSWORD_CHARACTERS } from '@/lib/shared/limits';
import type { Operation, Operations } from './operation';
import { EXPIRY_NOTE } from './paste-operations';
import { account, newToken, tokenSummary, userSummary } from './replies';

const NEW_PASSWORD = `${MIN_ACCOUNT_PASSWORD_CHARACTERS} characters or more.`;
const ids = z.array(z.string());

/** What the changes that take the current password have in common. */
const CONFIRMED = {
  caller: 'account',
  body: schemas.confirmationSchema,
  notes: { password: 'The current one, if the account has one.', newPassword: NEW_PASSWORD },
  example: { password: 'PASSWORD' },
  status: 204,
  errors: ['password_required', 'wrong_password', 'forbidden'],
} satisfies Partial<Operation>;

export const TOKENS: Operations = {
  'POST /tokens': {
    id: 'createToken',
    summary: 'Make a token',
    description: 'By username and password. One token cannot make another.',
    caller: 'no token',
    body: schemas.newTokenSchema,
    notes: { name: 'To tell it from your others.', expires: EXPIRY_NOTE },
    example: { username: 'yourname', password: 'PASSWORD', name: 'laptop' },
    status: 201,
    reply: newToken,
    errors: ['unauthenticated', 'forbidden', 'blocked'],
  },
  'GET /tokens': {
    id: 'listTokens',
    summary: 'List your tokens',
    caller: 'account',
    status: 200,
    reply: z.object({ items: z.array(tokenSummary) }),
  },
  'DELETE /tokens/{id}': {
    id: 'revokeToken',
    summary: 'Revoke a token',
    caller: 'account',
    status: 204,
    errors: ['not_found'],
  },
};

export const ACCOUNTS: Operations = {
  'POST /accounts': {
    id: 'signUp',
    summary: 'Make an account',
    caller: 'anyone',
    body: schemas.signUpSchema,
    notes: { password: NEW_PASSWORD, invite: 'The secret in the link of an invitation.' },
    example: { username: 'yourname', password: 'PASSWORD' },
    status: 201,
    reply: userSummary,
    errors: ['forbidden', 'username_taken'],
  },
  'GET /account': {
    id: 'getAccount',
    summary: 'Describe your account',
    caller: 'account',
    status: 200,
    reply: account,
  },
  'PUT /account/defaults': {
    id: 'setDefaults',
    summary: 'Set your defaults for new pastes',
    description: 'Null leaves one to the site.',
    caller: 'account',
    body: schemas.defaultsSchema,
    notes: { expires: EXPIRY_NOTE },
    example: { expires: '1d', visibility: 'private' },
    status: 204,
  },
  'PUT /account/password': {
    ...CONFIRMED,
    id: 'changePassword',
    summary: 'Change your password',
    description: 'It ends every browser session.',
    body: schemas.passwordChangeSchema,
    example: { password: 'PASSWORD', newPassword: 'NEW PASSWORD' },
  },
  'PUT /account/email': {
    ...CONFIRMED,
    id: 'changeEmail',
    summary: 'Change your email address',
    body: schemas.emailChangeSchema,
    example: { password: 'PASSWORD', email: 'name@example.com' },
  },
  'DELETE /account/providers/{name}': {
    ...CONFIRMED,
    id: 'disconnectProvider',
    summary: 'Disconnect a sign-in provider',
    notes: { ...CONFIRMED.notes, name: 'github or oidc.' },
  },
  'POST /account/pastes/claim': {
    id: 'claimPastes',
    summary: 'Take anonymous pastes into your account',
    caller: 'account',
    body: schemas.claimSchema,
    example: { pastes: [{ id: 'PASTEID1', deleteToken: 'DELETE_TOKEN' }] },
    status: 200,
    reply: z.object({ claimed: ids }),
    errors: ['quota_exceeded'],
  },
  'POST /account/pastes/delete': {
    id: 'deletePastes',
    summary: 'Delete several of your pastes',
    caller: 'account',
    body: schemas.bulkDeleteSchema,
    example: { ids: ['PASTEID1', 'PASTEID2'] },
    status: 200,
    reply: z.object({ deleted: ids }),
  },
  'GET /account/export': {
    id: 'exportAccount',
    summary: 'Download all your pastes',
    caller: 'account',
    status: 200,
    reply: 'application/zip',
  },
  'DELETE /account': {
    ...CONFIRMED,
    id: 'deleteAccount',
    summary: 'Delete your account and its pastes',
  },
  'POST /password-resets': {
    id: 'askForReset',
    summary: 'Have a reset link mailed',
    caller: 'no token',
    body: schemas.forgotPasswordSchema,
    notes: { login: 'A username or an email address.' },
    example: { login: 'yourname' },
    status: 202,
    reply: z.object({ detail: z.string() }),
    errors: ['forbidden'],
  },
  'POST /password-resets/complete': {
    id: 'resetPassword',
    summary: 'Set a password by a reset link',
    caller: 'no token',
    body: schemas.resetPasswordSchema,
    notes: { token: 'The secret in the link.', newPassword: NEW_PASSWORD },
    example: { token: 'SECRET', newPassword: 'NEW PASSWORD' },
    status: 200,
    reply: userSummary,
    errors: ['forbidden'],
  },
};
