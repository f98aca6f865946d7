import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, stop } from 'esbuild';
import { root } from './run.mjs';

/** next-auth imports `next/server` with no extension, which Node refuses. So it is bundled, with one added. */
const withNextAuth = {
  name: 'with-next-auth',
  setup(bundler) {
    bundler.onResolve({ filter: /^next-auth(\/|$)/ }, (asked) => ({
      path: fileURLToPath(import.meta.resolve(asked.path)),
    }));
    bundler.onResolve({ filter: /^next\/\w+$/ }, (asked) => ({
      path: `${asked.path}.js`,
      external: true,
    }));
  },
};

/** Everything that runs outside Next's bundles. Packages stay in node_modules. */
export const serverBundle = {
  absWorkingDir: root,
  entryPoints: {
    server: 'server/main.ts',
    boot: 'server/boot.ts',
    pages: 'server/pages/show-page.ts',
    cli: 'cli/main.ts',
    'db-worker': 'lib/wiring/db-worker.ts',
    'scan-worker': 'lib/abuse/scan/worker/main.ts',
  },
  outdir: 'dist',
  bundle: true,
  // So that the clients for Postgres, Redis, S3 and Inngest are loaded only where they are used.
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  packages: 'external',
  plugins: [withNextAuth],
  platform: 'node',
  format: 'esm',
  target: 'node20',
  sourcemap: true,
  logLevel: 'warning',
};

/** A first render never reaches what a component loads later, so that is left out. */
const withoutLazyCode = {
  name: 'without-lazy-code',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind }) =>
      kind === 'dynamic-import' ? { path: 'lazy', namespace: 'lazy' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, () => ({ contents: '' }));
  },
};

/** The components that the server renders, with their packages, which a packed copy lacks. */
export const screensBundle = {
  ...serverBundle,
  entryPoints: { screens: 'server/pages/screens.tsx' },
  splitting: false,
  packages: 'bundle',
  external: ['react', 'react-dom'],
  mainFields: ['module', 'main'],
  loader: { '.css': 'empty' },
  plugins: [withoutLazyCode],
};

const REQUIRE = `var require = process.getBuiltinModule;
if (!require || !URL.parse) {
  console.error('pastewell needs Node 20.19, or 22.12 or later.');
  process.exit(1);
}`;

/** The file travels alone, so it carries the notices of everything in it. */
function licences() {
  const files = {
    Pastewell: 'LICENSE',
    commander: 'node_modules/commander/LICENSE',
    diff: 'node_modules/diff/LICENSE',
    'iconv-lite': 'node_modules/iconv-lite/LICENSE',
    ignore: 'node_modules/ignore/LICENSE-MIT',
    'safer-buffer': 'node_modules/safer-buffer/LICENSE',
    jschardet: 'node_modules/jschardet/LICENSE',
    'http-proxy-agent': 'node_modules/http-proxy-agent/LICENSE',
    'https-proxy-agent': 'node_modules/https-proxy-agent/LICENSE',
    'agent-base': 'node_modules/agent-base/LICENSE',
    debug: 'node_modules/debug/LICENSE',
    ms: 'node_modules/ms/license.md',
  };
  const notices = Object.entries(files).map(
    ([name, file]) => `${name}\n\n${fs.readFileSync(path.join(root, file), 'utf8')}`,
  );
  return `/*\n${notices.join('\n')}*/`;
}

/** The client that a site hands out, with its packages inside it. */
export async function bundleClient() {
  await build({
    absWorkingDir: root,
    entryPoints: { client: 'cli/standalone.ts' },
    outdir: 'dist',
    bundle: true,
    minify: true,
    // Escaped, the tables of the East Asian encodings would be twice as large.
    charset: 'utf8',
    platform: 'node',
    target: 'node20',
    // Node takes a file for a module or a script by its name and folder. This runs as either.
    format: 'iife',
    // The proxy agents' logger asks for it, and does without.
    external: ['supports-color'],
    banner: { js: `${licences()}\n${REQUIRE}` },
    logLevel: 'warning',
  });
}

export async function bundleServer() {
  fs.rmSync(path.join(root, 'dist/chunks'), { recursive: true, force: true });
  await Promise.all([build(serverBundle), build(screensBundle), bundleClient()]);
  // Its process would otherwise live as long as the server that `npm start` goes on to run.
  await stop();
}
