// Runs before anything is installed, so packages are imported only where they are first needed.
import fs from 'node:fs';
import path from 'node:path';
import { hintCompile } from './hint-compile.mjs';
import { root, run, runTool } from './run.mjs';
import { whenStale } from './stamps.mjs';

const SOURCES = [
  ...['app', 'cli', 'components', 'inngest', 'lib', 'prisma', 'scripts', 'server'],
  ...['instrumentation.ts', 'middleware.ts', 'next.config.mjs', 'postcss.config.mjs'],
  ...['package.json', 'package-lock.json', 'tsconfig.json'],
];

function requireNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  console.error(
    `Pastewell needs Node 20.19, or 22.12 or later. This is Node ${process.versions.node}.`,
  );
  process.exit(1);
}

/** True when npm's own record of node_modules matches the lock file, whoever ran the install. */
function isInstalled() {
  const read = (file) => JSON.parse(fs.readFileSync(path.join(root, file), 'utf8')).packages;
  if (!fs.existsSync(path.join(root, 'node_modules/.package-lock.json'))) return false;
  const installed = read('node_modules/.package-lock.json');
  return Object.entries(read('package-lock.json')).every(
    ([name, wanted]) =>
      name === '' || wanted.optional || wanted.peer || installed[name]?.version === wanted.version,
  );
}

function install() {
  if (isInstalled()) return;
  console.error('Installing dependencies…');
  // The build needs the development dependencies, which NODE_ENV=production would leave out.
  run('npm', ['ci', '--include=dev', '--loglevel=error'], { shell: process.platform === 'win32' });
}

function generate() {
  const step = {
    stamp: 'dist/generate.stamp',
    inputs: ['prisma/schema.prisma', 'package-lock.json', 'scripts'],
    outputs: ['lib/infra/db/generated/client.ts', 'lib/shared/generated/languages.json'],
  };
  return whenStale(step, async () => {
    // Prisma downloads its schema engine unless told where one is. Generating never runs it.
    const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath };
    runTool('prisma/build/index.js', ['generate', '--no-hints'], { env });
    const { writeLanguageList } = await import('./language-list.mjs');
    writeLanguageList();
  });
}

function makeEmptyDatabase() {
  const [script, output] = ['scripts/empty-database.mjs', 'dist/empty-database.tar.gz'];
  const step = {
    stamp: 'dist/empty-database.stamp',
    inputs: [script, 'package-lock.json'],
    outputs: [output],
  };
  // In a process of its own, since `npm start` goes on to run the server in this one.
  return whenStale(step, () => run(process.execPath, ['--liftoff-only', script, output]));
}

/** Installs the dependencies, and makes what the source needs in order to run. */
export async function prepare() {
  requireNode();
  install();
  await generate();
  await makeEmptyDatabase();
}

export async function prepareAndBuild() {
  await prepare();
  const step = {
    stamp: 'dist/build.stamp',
    inputs: SOURCES,
    outputs: ['dist/server.js', '.next/BUILD_ID'],
  };
  await whenStale(step, async () => {
    console.error('Building…');
    const { bundleServer } = await import('./bundle-server.mjs');
    await bundleServer();
    runTool('next/dist/bin/next', ['build'], { env: { ...process.env, NODE_ENV: 'production' } });
    hintCompile();
    // After Next's build, which empties the folder.
    const { bundleEmbedWorker } = await import('./bundle-embed-worker.mjs');
    await bundleEmbedWorker();
  });
}
