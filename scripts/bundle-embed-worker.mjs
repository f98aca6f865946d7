import fs from 'node:fs';
import path from 'node:path';
import { build, stop } from 'esbuild';
import { root } from './run.mjs';

/**
 * An embed runs neither React nor Next, and Next's build of the colouring worker starts only under
 * Next's runtime. This one goes among Next's static files, so that both mounts serve it.
 */
export async function bundleEmbedWorker() {
  const outdir = path.join(root, '.next/static/embed');
  fs.rmSync(outdir, { recursive: true, force: true });
  await build({
    absWorkingDir: root,
    entryPoints: { worker: 'components/viewer/colour/colour.worker.ts' },
    outdir,
    entryNames: '[name]-[hash]',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    logLevel: 'warning',
  });
  await stop();
}
