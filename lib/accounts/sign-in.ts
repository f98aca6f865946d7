import { randomInt, randomUUID } from 'node:crypto';
import type { Client } from '@/lib/callers/client';
import { limitGuess } from '@/lib/callers/limits';
import type { User } from '@/lib/infra/db/database';
import type { ProviderIdentity } from './queries/users';
import { givenPassword, usernameSchema } from '@/lib/shared/api/account-schemas';
import type { SignInRefusal } from '@/lib/shared/api/account-types';
import { PastewellError } from '@/lib/shared/errors';
import { blocked } from '@/lib/callers/caller';
import type { AccountServices } from './services';

const NAME_ATTEMPTS = 5;

export async function findByUsername({ db }: AccountServices, name: unknown): Promise<User | null> {
  const username = usernameSchema.safeParse(name).data;
  return username === undefined ? null : db.findUser({ username });
}

/** Usernames are public, so nothing is spent on hiding which of the two was wrong. */
export async function signInByPassword(
  services: AccountServices,
  client: Client,
  name: unknown,
  given: unknown,
): Promise<User> {
  // No account is looked up and no password is tried, so this reveals nothing and is no guess.
  if (typeof name === 'string' && name.includes('@')) {
    throw new PastewellError('unauthenticated', 'Sign in with your username, not your email.', {
      field: 'username',
    });
  }
  const user = await findByUsername(services, name);
  const password = givenPassword.safeParse(given).data;
  const isRight = async () =>
    Boolean(
      user?.passwordHash &&
      password &&
      (await services.passwords.verify(user.passwordHash, password, client.address)),
    );
  if (!(await limitGuess(services, client, { user }, isRight)) || !user) {
    throw new PastewellError(
      'unauthenticated',
      'The username or password is wrong. Check both and try again.',
    );
  }
  if (user.bannedAt) throw blocked();
  return user;
}

export interface ProviderSignIn {
  identity: ProviderIdentity;
  /** What the provider calls them. It suggests a username, and proves nothing. */
  name: string;
  /** Who is signed in and has asked to connect this provider to their account. */
  current: User | null;
}

async function createFor(
  services: AccountServices,
  { identity, name }: ProviderSignIn,
): Promise<User> {
  const tidied = name
    .normalize('NFKD')
    .replace(/@.*|\p{M}/gu, '')
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[._-]+|-+$/g, '')
    .slice(0, 30);
  const base = usernameSchema.safeParse(tidied).data;
  for (let attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
    const username =
      base && attempt === 0 ? base : `${base ?? 'user'}-${randomInt(1000, 1_000_000)}`;
    const createdAt = new Date(services.now());
    const user = {
      id: randomUUID(),
      username,
      email: null,
      passwordHash: null,
      role: 'user',
      createdAt,
    } as const;
    const made = await services.db.insertUser({ user, identity });
    if (typeof made !== 'string') return made;
  }
  throw new Error('No free username was found.');
}

/**
 * An OIDC subject is stored after OIDC_ISSUER and a space. Adding or dropping the setting's trailing
 * slash names the same provider, so it must not part people from their accounts.
 */
async function findIdentity({ db }: AccountServices, identity: ProviderIdentity) {
  const known = await db.findUserByIdentity(identity);
  if (known || identity.provider !== 'oidc') return known;
  const subject = identity.subject.replace(/\/? /, (end) => (end === ' ' ? '/ ' : ' '));
  return db.findUserByIdentity({ ...identity, subject });
}

/** An identity joins an account only by being used while signed in to it: never by name or email. */
export async function signInByProvider(
  services: AccountServices,
  attempt: ProviderSignIn,
): Promise<User | SignInRefusal> {
  const { config, db } = services;
  const { identity, current } = attempt;
  const known = await findIdentity(services, identity);

  if (current) {
    const isTheirs = known ? known.id === current.id : await db.linkIdentity(current.id, identity);
    return isTheirs ? current : 'already_linked';
  }
  if (known) return known.bannedAt ? 'blocked' : known;
  const vouchedFor = identity.provider === 'oidc' && config.oidc?.signup;
  return config.signup === 'open' || vouchedFor ? createFor(services, attempt) : 'no_account';
}
