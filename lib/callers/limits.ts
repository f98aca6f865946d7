import { type Caller, hasRole } from './caller';
import type { Allowance } from '@/lib/infra/config/abuse-config';
import { sha256Hex } from '@/lib/infra/crypto/digest';
import type { Usage, Window } from '@/lib/infra/limits/counters';
import type { Paste, User } from '@/lib/infra/db/database';
import { SECOND } from '@/lib/shared/units/duration';
import { PastewellError } from '@/lib/shared/errors';
import type { Client } from './client';
import type { CallerServices } from './services';

type LimitName = keyof CallerServices['config']['limits'];

const REFUSALS: Record<LimitName, string> = {
  reads: 'Your IP address is making requests too quickly.',
  creates: 'Your IP address is making pastes too quickly.',
  accountCreates: 'This account has reached its limit on new pastes.',
  appends: 'Your IP address is appending to live pastes too quickly.',
  guesses: 'There have been too many wrong passwords from your IP address.',
  allGuesses: 'There have been too many wrong passwords for this paste or account.',
  signIns: 'There have been too many failed sign-ins from your IP address.',
  signUps: 'There have been too many sign-ups or password reset requests from your IP address.',
  reports: 'Your IP address has sent too many reports.',
  traffic: 'This paste has reached the download limit for pastes made without an account.',
  trafficShare: 'Your IP address has downloaded this paste too often.',
};

export function secondsLeft({ endsAt }: Usage, now: number): number {
  return Math.max(1, Math.ceil((endsAt - now) / SECOND));
}

function refusal({ now }: CallerServices, name: LimitName, allowance: Allowance, usage: Usage) {
  const retryAfter = secondsLeft(usage, now());
  const wait = retryAfter < 120 ? `${retryAfter} s` : `${Math.ceil(retryAfter / 60)} minutes`;
  return new PastewellError('rate_limited', `${REFUSALS[name]} Try again in ${wait}.`, {
    policy: allowance.name,
    limit: allowance.limit,
    window: allowance.windowMs / SECOND,
    retryAfter,
  });
}

function note(client: Client, allowance: Allowance, usage: Usage): void {
  const { nearest } = client;
  if (nearest && nearest.allowance.limit - nearest.usage.used < allowance.limit - usage.used)
    return;
  client.nearest = { allowance, usage };
}

/** Counts one use, exactly, or refuses it. */
export async function spend(
  services: CallerServices,
  client: Client,
  name: LimitName,
  key = client.address,
) {
  const allowance = services.config.limits[name];
  if (!allowance) return;
  const usage = await services.counters.add(allowance, key);
  if (usage.used > allowance.limit) throw refusal(services, name, allowance, usage);
  note(client, allowance, usage);
}

/** Quick counts lag the other instances a little, and say little while the shared store is down. */
function isFull({ counters }: CallerServices, window: Window | null): boolean {
  return window !== null && window.used >= window.allowance.limit && !counters.sharedIsDown;
}

function readsOf({ config, counters }: CallerServices, address: string): Window | null {
  const { reads } = config.limits;
  return reads && address !== '' ? counters.windowOf(reads, address) : null;
}

/** An anonymous paste's traffic in all, and this address's share of it. */
function trafficOf({ config, counters, now }: CallerServices, address: string, paste: Paste) {
  const { traffic, trafficShare } = config.limits;
  if (!traffic || !trafficShare || paste.ownerId !== null) return { share: null, whole: null };
  const at = now();
  return {
    share: counters.windowOf(trafficShare, `${paste.id} ${address}`, at),
    whole: counters.windowOf(traffic, paste.id, at),
  };
}

function refuseIfFull(services: CallerServices, name: LimitName, window: Window | null): void {
  if (window && isFull(services, window)) throw refusal(services, name, window.allowance, window);
}

export function limitRead(services: CallerServices, client: Client): void {
  const reads = readsOf(services, client.address);
  refuseIfFull(services, 'reads', reads);
  services.counters.addQuickly(reads, 1);
  if (reads && !services.counters.sharedIsDown) note(client, reads.allowance, reads);
}

/** For a request that did the work of several. It is the next ones that are refused. */
export function countReads(services: CallerServices, client: Client, count: number): void {
  if (count > 0) services.counters.addQuickly(readsOf(services, client.address), count);
}

/** What is refused is not counted, so one address can use up only its own share. */
export function limitTraffic(
  services: CallerServices,
  client: Client,
  paste: Paste,
  bytes: number,
): void {
  const { share, whole } = trafficOf(services, client.address, paste);
  refuseIfFull(services, 'trafficShare', share);
  refuseIfFull(services, 'traffic', whole);
  services.counters.addQuickly(share, bytes);
  services.counters.addQuickly(whole, bytes);
}

/** Both of the above at once. If either would refuse, it counts nothing and returns false. */
export function takeRead(
  services: CallerServices,
  address: string,
  paste: Paste,
  bytes: number,
): boolean {
  const { counters } = services;
  const reads = readsOf(services, address);
  const { share, whole } = trafficOf(services, address, paste);
  if (isFull(services, reads) || isFull(services, share) || isFull(services, whole)) return false;
  counters.addQuickly(reads, 1);
  counters.addQuickly(share, bytes);
  counters.addQuickly(whole, bytes);
  return true;
}

export async function limitCreate(
  services: CallerServices,
  client: Client,
  caller: Caller,
): Promise<void> {
  if (caller.kind === 'operator') return;
  await spend(services, client, 'creates');
  if (caller.kind === 'user') await spend(services, client, 'accountCreates', caller.user.id);
}

export async function limitSignUp(
  services: CallerServices,
  client: Client,
  caller: Caller,
): Promise<void> {
  if (!hasRole(caller, 'admin')) await spend(services, client, 'signUps');
}

/** `user` is null for a username that nobody has. */
type Guessed = { paste: string } | { user: Pick<User, 'id' | 'passwordHash'> | null };

/**
 * Guesses are counted against a password, not its account. So a new password starts from zero on
 * every instance at once, and nothing else, not even a ban and its lifting, gives more tries.
 */
function keyOf(target: Guessed): string | null {
  if ('paste' in target) return JSON.stringify(target);
  return target.user && sha256Hex(`${target.user.id} ${target.user.passwordHash}`);
}

/**
 * Only wrong passwords count. Each try is charged first and refunded after, so that many sent at
 * once cannot all slip under the limit.
 */
export async function limitGuess(
  services: CallerServices,
  client: Client,
  target: Guessed,
  isRight: () => Promise<boolean>,
): Promise<boolean> {
  const key = keyOf(target);
  const charges: [LimitName, string][] = 'user' in target ? [['signIns', client.address]] : [];
  if (key !== null) charges.push(['guesses', `${key} ${client.address}`], ['allGuesses', key]);

  const made: typeof charges = [];
  let wrong = false;
  try {
    for (const charge of charges) {
      made.push(charge);
      await spend(services, { address: client.address }, ...charge);
    }
    wrong = !(await isRight());
    return !wrong;
  } finally {
    for (const [limit, counted] of wrong ? [] : made) {
      const allowance = services.config.limits[limit];
      if (allowance) await services.counters.add(allowance, counted, -1);
    }
  }
}
