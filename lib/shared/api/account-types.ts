// The replies about accounts. Browser and client code imports only the types.
import { z } from 'zod';
import { count, expiresAt, named, textOrNull, time, visibility } from './api-types';

export const userSummary = named(
  'UserSummary',
  z.object({
    id: z.string(),
    username: z.string(),
    role: z.enum(['user', 'moderator', 'admin']),
    banned: z.boolean(),
    createdAt: time,
  }),
);
export type UserSummary = z.output<typeof userSummary>;
export type Role = UserSummary['role'];

export const account = named(
  'Account',
  userSummary.extend({
    email: textOrNull,
    hasPassword: z.boolean(),
    providers: z.array(z.enum(['github', 'oidc'])),
    defaults: z
      .object({ expires: textOrNull, visibility: visibility.nullable() })
      .describe("For new pastes. Null means the site's default."),
    storage: z.object({ pastes: count, usedBytes: count, quotaBytes: count }),
  }),
);
export type Account = z.output<typeof account>;
export type Provider = Account['providers'][number];

export const tokenSummary = named(
  'TokenSummary',
  z.object({
    id: z.string(),
    name: z.string(),
    readOnly: z.boolean(),
    createOnly: z.boolean(),
    createdAt: time,
    expiresAt,
    lastUsedAt: time.nullable().describe('Accurate to the minute.'),
  }),
);
export type TokenSummary = z.output<typeof tokenSummary>;

export const newToken = named(
  'NewToken',
  tokenSummary.extend({ token: z.string().describe('The secret. It is shown only this once.') }),
);
export type NewToken = z.output<typeof newToken>;

/** Its secret is in the fragment, which no server or proxy is sent. */
export const oneTimeLink = named('OneTimeLink', z.object({ url: z.url(), expiresAt: time }));
export type OneTimeLink = z.output<typeof oneTimeLink>;

export const usableLink = named(
  'UsableLink',
  z.object({
    expiresAt: time,
    username: textOrNull.describe('The account that a reset link is for. Null for other links.'),
  }),
);
export type UsableLink = z.output<typeof usableLink>;

/** Why a sign-in failed: the `code` in the query of the page that next-auth sends the browser to. */
export type SignInRefusal =
  | 'credentials'
  | 'username_needed'
  | 'blocked'
  | 'unavailable'
  | 'rate_limited'
  | 'no_account'
  | 'already_linked';
