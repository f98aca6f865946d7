import fs from 'node:fs';

export const canWatchMemory = process.platform === 'linux';

export function statusMiB(pid, field) {
  const status = fs.readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1]) / 1024;
}

/** How far the resident memory of a process, or of several, rose at its highest during `work`. In MiB. */
export async function memoryRise(pid, work) {
  const pids = [pid].flat();
  // Resets the kernel's own record of the peak, which misses nothing between samples.
  for (const each of pids) fs.writeFileSync(`/proc/${each}/clear_refs`, '5');
  const before = pids.map((each) => statusMiB(each, 'VmRSS'));
  await work();
  return Math.max(...pids.map((each, at) => statusMiB(each, 'VmHWM') - before[at]));
}
