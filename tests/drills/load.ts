// Steady load on a site, all of it through a ledger.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, vi } from 'vitest';
import { query } from '../../scripts/stack/postgres.mjs';
import { times } from '../support/client';
import { newLedger } from './ledger';

export const FULL = process.env.DRILLS === 'full';

const PAUSE_MS = FULL ? 50 : 100;
const SELDOM_MS = 4 * PAUSE_MS;
const KINDS = ['create', 'read', 'edge read', 'page', 'burn', 'delete', 'edit', 'append'];

export function startLoad(site) {
  const ledger = newLedger(site);
  const { pastes, calls, violations, create, read, remove, edits, live } = ledger;
  const [reading, writing] = [
    { going: true, loops: [] },
    { going: true, loops: [] },
  ];
  let turn = 0;

  function keep(group, pauseMs, step) {
    async function loop() {
      while (group.going) await Promise.all([step(), sleep(pauseMs)]);
    }
    group.loops.push(loop());
  }

  /** Half go to recent pastes, whose writes are the ones that a fault can catch half way. */
  const onOne = (wanted, act) => () => {
    const list = pastes.filter(wanted);
    const paste = ++turn % 2 ? list.at(-1 - (turn % 5)) : list[turn % list.length];
    return paste && act(paste);
  };
  const plain = ({ burn, anchor }) => !burn && !anchor;

  const crowd = (paste) => times((paste.maxViews ?? 1) + 1, () => read(paste, 'origin'));
  let limited = 0;

  keep(writing, 2 * PAUSE_MS, () => create(++turn % 7 ? {} : { expires: '6s' }));
  keep(writing, SELDOM_MS, () => create(++limited % 2 ? { maxViews: 2 } : { burn: true }));
  keep(
    writing,
    SELDOM_MS,
    onOne(({ burn }) => burn, crowd),
  );
  keep(writing, SELDOM_MS, edits.editor());
  // The long one lives through faults, and has enough chunks for them to be merged.
  for (const appends of [4, 40]) keep(writing, SELDOM_MS, live.writer(appends));
  keep(writing, SELDOM_MS, onOne(plain, remove));
  keep(
    reading,
    PAUSE_MS,
    onOne(plain, (paste) => read(paste, 'origin')),
  );
  keep(
    reading,
    PAUSE_MS,
    onOne(plain, (paste) => read(paste, 'edge')),
  );
  keep(
    reading,
    SELDOM_MS,
    onOne(plain, (paste) => read(paste, 'page')),
  );

  const since = (time, kinds = KINDS) =>
    calls.filter(({ kind, startedAt }) => startedAt >= time && kinds.includes(kind));
  const failuresSince = (time, kinds) => since(time, kinds).filter(({ failed }) => failed);
  const halt = (group) => ((group.going = false), Promise.all(group.loops));

  return {
    ...ledger,
    failuresSince,
    /** That many pastes, and one of each kind that a short run might not get to. */
    async seed(count) {
      await times(count, (at) => create({ ...(at % 10 === 0 && { burn: true }) }));
      // Any call may fail, as when a store has only just come back.
      const until = (step) => vi.waitUntil(step, { timeout: 100_000, interval: PAUSE_MS });
      await crowd(await until(() => create({ maxViews: 2 })));
      for (const isDeleted of [true, false]) {
        const edit = edits.editor();
        const edited = await until(async () => (await edit())?.[1]);
        if (isDeleted) await remove(edited);
      }
      await until(live.writer(1));
    },
    stopWrites: () => halt(writing),
    stop: () => Promise.all([halt(writing), halt(reading)]).then(live.hangUp),

    /** Keeps reading one paste that the edge holds, which no fault behind it may disturb. */
    async anchorAtEdge() {
      const paste = Object.assign(await create(), { anchor: true });
      await read(paste, 'edge');
      keep(reading, SELDOM_MS, async () => {
        if ((await read(paste, 'edge')) !== 200)
          violations.push('A paste cached at the edge did not load.');
      });
    },

    /** Waits until every kind of call has worked since the last failure. Returns when that ended. */
    async untilHealthy(from = Date.now(), kinds = KINDS) {
      const lastFailure = () =>
        Math.max(from, ...failuresSince(0, kinds).map(({ endedAt }) => endedAt));
      const working = () => kinds.every((kind) => since(lastFailure(), [kind]).length >= 2);
      await vi.waitUntil(working, { timeout: 100_000, interval: 100 });
      return lastFailure();
    },

    checked() {
      const kinds = Object.entries(ledger.counts()).map(([name, count]) => `${count} ${name}`);
      return `${calls.length} replies and ${pastes.length} pastes checked, with ${kinds.join(', ')}`;
    },

    summary(from) {
      const shareOf = (kind) =>
        `${kind} ${failuresSince(from, [kind]).length}/${since(from, [kind]).length}`;
      return `failed: ${KINDS.map(shareOf).join(', ')}`;
    },
  };
}

/** A paste that is still live keeps its timer and its next scan in the outbox. */
export function untilOtherJobsAreDone(databaseUrl) {
  const LEFT = `SELECT topic, last_error FROM outbox WHERE NOT (topic IN ('paste.live', 'paste.created')
    AND EXISTS (SELECT FROM pastes WHERE pastes.id = subject_id AND seal_at IS NOT NULL)) LIMIT 5`;
  return expect
    .poll(() => query(databaseUrl, LEFT), { timeout: 200_000, interval: 250 })
    .toEqual([]);
}

export const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

export function report(line) {
  if (FULL) process.stdout.write(`    ${line}\n`);
}
