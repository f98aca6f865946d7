// strace watches a real server's system calls, and can make chosen ones fail as a bad disk would.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'vitest';
import { available } from './programs';

/** Attaching to a process that is not one's child is often for root alone. */
export const canTrace = () =>
  available(
    'strace, run as root',
    process.getuid?.() === 0 && spawnSync('strace', ['-V']).status === 0,
  );

/** Resolves once every thread is being traced. */
export async function trace(pid, ...options) {
  const strace = spawn('strace', ['-f', '-y', '-s', '24', ...options, '-p', `${pid}`]);
  const closed = once(strace, 'close');
  let output = '';
  await new Promise((resolve, reject) => {
    strace.stderr.on('data', (chunk) => {
      output += chunk;
      if (output.includes('attached')) resolve();
    });
    void closed.then(() => reject(new Error(output)));
  });
  // The last line is still being written.
  const calls = () => joinSplitCalls(output.split('\n').slice(0, -1));
  return {
    /** The calls so far, once one matches. A client can get a reply before strace has printed it. */
    async callsThrough(last) {
      await expect.poll(calls).toContainEqual(expect.stringMatching(last));
      return calls();
    },
    async stop() {
      strace.kill('SIGINT');
      await closed;
    },
  };
}

/** A call that another thread's interrupts is printed in two halves. It counts where it returned. */
function joinSplitCalls(lines) {
  const begun = new Map();
  return lines.flatMap((line) => {
    const thread = /^\[pid +(\d+)/.exec(line)?.[1];
    if (line.includes('<unfinished')) return (begun.set(thread, line), []);
    return line.includes('resumed>') ? `${begun.get(thread)} ${line}` : line;
  });
}
