import type { Visibility } from './api-types';

export type Role = 'user' | 'moderator' | 'admin';
export type Provider = 'github' | 'oidc';

export interface UserSummary {
  id: string;
  username: string;
  role: Role;
  banned: boolean;
  createdAt: string;
}

export interface Account extends UserSummary {
  email: string | null;
  hasPassword: boolean;
  providers: Provider[];
  /** Null leaves it to the site. */
  defaults: { expires: string | null; visibility: Visibility | null };
  storage: { pastes: number; usedBytes: number; quotaBytes: number };
}

export interface TokenSummary {
  id: string;
  name: string;
  readOnly: boolean;
  createdAt: string;
  expiresAt: string | null;
  /** To the minute. */
  lastUsedAt: string | null;
}

export interface NewToken extends TokenSummary {
  token: string;
}

/** Its secret is in the fragment, which no server or proxy is sent. */
export interface OneTimeLink {
  url: string;
  expiresAt: string;
}

/** Why a sign-in failed: the `code` in the query of the page that next-auth sends the browser to. */
export type SignInRefusal =
  'credentials' | 'blocked' | 'unavailable' | 'rate_limited' | 'no_account' | 'already_linked';
