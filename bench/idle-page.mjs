import os from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const [LOOK_MS, MOST_LOOKS] = [100, 20];

const busyMs = () => os.cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);

/** The browser goes on with a new window or its last page for a while, which is no part of a load. */
export async function untilIdle() {
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    const before = busyMs();
    await sleep(LOOK_MS);
    if (busyMs() - before <= LOOK_MS / 5) return;
  }
}

/** A page for a first visit: its context is new, so its cache is empty. */
export async function newIdlePage(browser) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await untilIdle();
  return page;
}
