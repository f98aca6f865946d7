import { execFile } from 'node:child_process';
import { root } from './data-dir';
import { bareEnvironment, NODE_FLAGS } from './server';

/** Runs the built `pastewell` command with these settings. */
export function pastewell(settings, ...args) {
  const options = { cwd: root, env: { ...bareEnvironment(), MIN_FREE_DISK: '0', ...settings } };
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [...NODE_FLAGS, 'scripts/pastewell.mjs', ...args],
      options,
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
