import fs from 'node:fs';

export const canWatchMemory = process.platform === 'linux';

function statusMiB(pid, field) {
  const status = fs.readFileSync(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1]) / 1024;
}

/** How far a process's resident memory rose, at its highest, while `work` ran. In MiB. */
export async function memoryRise(pid, work) {
  // Resets the kernel's own record of the peak, which misses nothing between samples.
  fs.writeFileSync(`/proc/${pid}/clear_refs`, '5');
  const before = statusMiB(pid, 'VmRSS');
  await work();
  return statusMiB(pid, 'VmHWM') - before;
}
