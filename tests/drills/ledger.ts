// Steady load on a site, with every reply checked against what the site has acknowledged.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, vi } from 'vitest';
import { clientOf, times } from '../support/client';

export const FULL = process.env.DRILLS === 'full';

const PAUSE_MS = FULL ? 50 : 150;
const GIVE_UP_MS = 15_000;
/** How long the promises let an ended paste be served: by another instance, and by the CDN. */
const ALLOWED_MS = { origin: 1000, edge: 60_000 };
const FAULTS = [0, 502, 503, 504];

export function startLoad(site) {
  const client = clientOf(site);
  const [pastes, violations, calls, loops] = [[], [], [], []];
  let going = true;
  let turn = 0;
  /** Recent pastes are the ones whose writes a fault can catch half way. */
  const pick = (list) => (++turn % 2 ? list.at(-1 - (turn % 5)) : list[turn % list.length]);

  /** A reply that never comes has status 0. */
  async function call(kind, method, address, headers, body) {
    const made = { kind, startedAt: Date.now() };
    const { request, reply } = client.open(method, address, headers);
    const timer = setTimeout(() => request.destroy(new Error('No reply.')), GIVE_UP_MS);
    request.end(body && Buffer.from(body));
    const answer = await reply.catch(() => ({ status: 0, headers: {} }));
    clearTimeout(timer);
    request.destroy();
    calls.push(
      Object.assign(made, { endedAt: Date.now(), failed: FAULTS.includes(answer.status) }),
    );
    if (answer.status === 503 && !answer.headers['retry-after'])
      violations.push(`A 503 to a ${kind} had no Retry-After.`);
    return { ...answer, ...made };
  }

  async function create(burn = false) {
    const text = randomBytes(++turn % 4 ? 100 : 12_000)
      .toString('base64')
      .replace(/.{8}/g, '$& ');
    const reply = await call('create', 'POST', `/api/v1/pastes?burn=${burn}`, {}, text);
    if (reply.status === 201)
      return pastes[pastes.push({ ...reply.json, text, burn, readers: 0 }) - 1];
    if (!reply.failed) violations.push(`A create got ${reply.status}.`);
  }

  async function read(paste, from) {
    const burns = paste.burn && from === 'origin';
    if (burns) paste.mayHaveEnded = true;
    const { status, text, failed, startedAt } = await (from === 'edge'
      ? call('edge read', 'GET', paste.rawUrl)
      : call(burns ? 'burn' : 'read', 'POST', `/api/v1/pastes/${paste.id}/reveal`));
    const wrong = (what) =>
      violations.push(`${what}: ${status} from the ${from}, for ${paste.id}.`);

    if (status === 200) {
      if (text !== paste.text) wrong('Other bytes');
      if (startedAt > paste.endedAt + ALLOWED_MS[from]) wrong('An ended paste came back');
      if (burns && ++paste.readers > 1) wrong('A second reader');
    }
    if ((status === 200 && burns) || status === 410) paste.endedAt ??= Date.now();
    if (status !== 200 && !failed && !(status === 410 && paste.mayHaveEnded))
      wrong('A live paste was refused');
    return status;
  }

  async function remove(paste) {
    paste.mayHaveEnded = true;
    const { status, failed } = await call('delete', 'DELETE', `/api/v1/pastes/${paste.id}`, {
      'X-Delete-Token': paste.deleteToken,
    });
    if (status === 204 || status === 410) paste.endedAt ??= Date.now();
    else if (!failed) violations.push(`A delete got ${status}.`);
  }

  function keep(step, pauseMs = PAUSE_MS) {
    loops.push(
      (async () => {
        while (going) await Promise.all([step(), sleep(pauseMs)]);
      })(),
    );
  }
  const onOne = (wanted, act) => () => {
    const paste = pick(pastes.filter(wanted));
    return paste && act(paste);
  };

  keep(create);
  keep(() => create(true), 4 * PAUSE_MS);
  keep(
    onOne(
      ({ burn }) => !burn,
      (paste) => read(paste, 'origin'),
    ),
  );
  keep(
    onOne(
      ({ burn }) => !burn,
      (paste) => read(paste, 'edge'),
    ),
  );
  keep(
    onOne(
      ({ burn }) => burn,
      (paste) => Promise.all([read(paste, 'origin'), read(paste, 'origin')]),
    ),
    4 * PAUSE_MS,
  );
  keep(
    onOne(({ burn, anchor }) => !burn && !anchor, remove),
    4 * PAUSE_MS,
  );

  const since = (time, kinds) =>
    calls.filter(({ kind, startedAt }) => startedAt >= time && (!kinds || kinds.includes(kind)));

  return {
    pastes,
    violations,
    since,
    seed: (count) => times(count, (at) => create(at % 10 === 0)),

    /** Keeps reading one paste that the edge holds, which no fault behind it may disturb. */
    async anchorAtEdge() {
      const paste = Object.assign(await create(), { anchor: true });
      await read(paste, 'edge');
      keep(async () => {
        if ((await read(paste, 'edge')) !== 200)
          violations.push('A paste cached at the edge did not load.');
      }, 2 * PAUSE_MS);
    },

    /** Waits until every kind of call has worked since the last failure. Returns when that ended. */
    async untilHealthy(
      from = Date.now(),
      kinds = ['create', 'read', 'edge read', 'burn', 'delete'],
    ) {
      const lastFailure = () =>
        Math.max(
          from,
          ...calls
            .filter(({ kind, failed }) => failed && kinds.includes(kind))
            .map(({ endedAt }) => endedAt),
        );
      const working = () => kinds.every((kind) => since(lastFailure(), [kind]).length >= 2);
      await vi.waitUntil(working, { timeout: 100_000, interval: 100 });
      return lastFailure();
    },

    /** How many of each kind of call failed, for the record. */
    summary(from) {
      const kinds = [...new Set(calls.map(({ kind }) => kind))].sort();
      const shareOf = (kind) =>
        `${kind} ${since(from, [kind]).filter(({ failed }) => failed).length}/${since(from, [kind]).length}`;
      return `failed: ${kinds.map(shareOf).join(', ')}`;
    },

    async stop() {
      going = false;
      await Promise.all(loops);
    },

    /** Once the jobs have caught up, every paste is whole or gone, and the same at the edge. */
    async audit() {
      for (const paste of pastes) {
        const status = await read(paste, 'origin');
        if (status !== 200 && status !== 410)
          violations.push(`In the end, ${paste.id} got ${status}.`);
        if (!paste.burn && (await read(paste, 'edge')) !== status)
          violations.push(`In the end, the edge differs on ${paste.id}.`);
      }
      expect(violations).toEqual([]);
      expect(pastes.filter(({ endedAt }) => endedAt).length).toBeGreaterThan(0);
      expect(pastes.filter(({ endedAt }) => !endedAt).length).toBeGreaterThan(0);
    },
  };
}

export const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

export function report(line) {
  if (FULL) process.stdout.write(`    ${line}\n`);
}
