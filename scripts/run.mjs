import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.resolve(fileURLToPath(import.meta.url), '../..');

process.env.NEXT_TELEMETRY_DISABLED = '1';
// Prisma's check for new versions.
process.env.CHECKPOINT_DISABLE = '1';

/** Runs a command in the project's folder, and ends this process if it fails. */
export function run(command, args, options = {}) {
  const result = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (result.status === 0) return;
  console.error(`\nFailed: ${path.basename(command)} ${args.join(' ')}`);
  if (result.error) console.error(result.error.message);
  process.exit(result.status ?? 1);
}

/** Runs a script from an installed package. */
export function runTool(script, args, options) {
  run(process.execPath, [path.join('node_modules', script), ...args], options);
}
