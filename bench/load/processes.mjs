// CPU time and memory, as Linux reports them.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const MS_PER_TICK = 10;

function cpuMsOfPid(pid) {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
  // Its own time, and that of the children that have ended.
  const ticks = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 16);
  return MS_PER_TICK * ticks.reduce((sum, count) => sum + Number(count), 0);
}

export function cpuMsOf(...daemons) {
  let sum = 0;
  for (const pid of daemons.flatMap((daemon) => daemon.pids)) {
    try {
      sum += cpuMsOfPid(pid);
    } catch {
      // It has ended meanwhile.
    }
  }
  return sum;
}

function statusMb({ child }, field) {
  const status = fs.readFileSync(`/proc/${child.pid}/status`, 'utf8');
  return Math.round((Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1]) * 1024) / 1e6);
}

export const residentMb = (daemon) => statusMb(daemon, 'VmRSS');
/** The most that it has held since it started. */
export const peakMb = (daemon) => statusMb(daemon, 'VmHWM');

/** So that what one contender leaves to do is not done in the other's time. */
export async function untilIdle(daemons) {
  for (let attempt = 0; attempt < 100; attempt++) {
    const before = cpuMsOf(...daemons);
    await sleep(150);
    if (cpuMsOf(...daemons) - before <= 30) return;
  }
}
