import { type Caller, hasRole } from '@/lib/accounts/caller';
import type { Allowance } from '@/lib/infra/config/abuse-config';
import type { Usage, Window } from '@/lib/infra/counters';
import type { Paste } from '@/lib/infra/db/database';
import type { Services } from '@/lib/infra/services';
import { SECOND } from '@/lib/shared/duration';
import { PastewellError } from '@/lib/shared/errors';
import type { Client } from './client';

type LimitName = keyof Services['config']['limits'];

const REFUSALS: Record<LimitName, string> = {
  reads: 'Your address is making requests too quickly.',
  creates: 'Your address is making pastes too quickly.',
  accountCreates: 'This account has made as many pastes as it may for now.',
  guesses: 'There have been too many wrong passwords from your address.',
  allGuesses: 'There have been too many wrong passwords for this, from several addresses.',
  signIns: 'There have been too many failed sign-ins from your address.',
  signUps: 'Your address has asked for too many accounts or resets.',
  reports: 'Your address has sent too many reports.',
  traffic: 'This paste has used up the traffic that an anonymous paste is allowed.',
  trafficShare: 'Your address has fetched this paste too often.',
};

export function secondsLeft({ endsAt }: Usage, now: number): number {
  return Math.max(1, Math.ceil((endsAt - now) / SECOND));
}

function refusal({ now }: Services, name: LimitName, allowance: Allowance, usage: Usage) {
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
  services: Services,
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

/** Refuses if the limit is already reached. It makes no promise, so that a hot read stays hot. */
function checkQuickly(services: Services, name: LimitName, window: Window): void {
  if (window.used >= window.allowance.limit && !services.counters.sharedIsDown)
    throw refusal(services, name, window.allowance, window);
}

export function limitRead(services: Services, client: Client): void {
  const { counters, config } = services;
  const { reads } = config.limits;
  if (!reads || client.address === '') return;
  const window = counters.windowOf(reads, client.address);
  checkQuickly(services, 'reads', window);
  counters.addQuickly(window, 1);
  if (!counters.sharedIsDown) note(client, reads, window);
}

/** What is refused is not counted, so one address can use up only its own share. */
export function limitTraffic(
  services: Services,
  { address }: Client,
  paste: Paste,
  bytes: number,
): void {
  const { traffic, trafficShare } = services.config.limits;
  if (!traffic || !trafficShare || paste.ownerId !== null) return;
  const [{ counters }, now] = [services, services.now()];
  const share = counters.windowOf(trafficShare, `${paste.id} ${address}`, now);
  const whole = counters.windowOf(traffic, paste.id, now);
  checkQuickly(services, 'trafficShare', share);
  checkQuickly(services, 'traffic', whole);
  counters.addQuickly(share, bytes);
  counters.addQuickly(whole, bytes);
}

export async function limitCreate(
  services: Services,
  client: Client,
  caller: Caller,
): Promise<void> {
  if (caller.kind === 'operator') return;
  await spend(services, client, 'creates');
  if (caller.kind === 'user') await spend(services, client, 'accountCreates', caller.user.id);
}

export async function limitSignUp(
  services: Services,
  client: Client,
  caller: Caller,
): Promise<void> {
  if (!hasRole(caller, 'admin')) await spend(services, client, 'signUps');
}

/**
 * Only wrong passwords count. Each try is charged first and refunded after, so that many sent at
 * once cannot all slip under the limit.
 */
export async function limitGuess(
  services: Services,
  client: Client,
  target: { paste: string } | { username: string },
  isRight: () => Promise<boolean>,
): Promise<boolean> {
  const name = JSON.stringify(target);
  const charges: [LimitName, string][] = 'username' in target ? [['signIns', client.address]] : [];
  // Names that nobody has are all the empty one, and strangers' typing errors must not add up.
  if (!('username' in target && target.username === '')) {
    charges.push(['guesses', `${name} ${client.address}`], ['allGuesses', name]);
  }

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
    for (const [limit, key] of wrong ? [] : made) {
      const allowance = services.config.limits[limit];
      if (allowance) await services.counters.add(allowance, key, -1);
    }
  }
}
