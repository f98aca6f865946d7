import { build } from 'esbuild';
import { root } from './run.mjs';

/** Everything that runs outside Next's bundles. Packages stay in node_modules. */
export const serverBundle = {
  absWorkingDir: root,
  entryPoints: {
    server: 'server/main.ts',
    boot: 'server/boot.ts',
    cli: 'cli/main.ts',
    'db-worker': 'lib/infra/db/embedded/worker.ts',
    'scan-worker': 'lib/abuse/scan/worker/main.ts',
  },
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  logLevel: 'warning',
};

export async function bundleServer() {
  await build(serverBundle);
}
