// Drives the production build with wrk, beside baselines. docs/performance.md says how to read it.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { prepareAndBuild } from '../scripts/setup.mjs';
import { findProgram } from '../scripts/stack/programs.mjs';
import { hardware } from './figures.mjs';

const { values: flags } = parseArgs({
  options: {
    only: { type: 'string', default: 'life,create,pages,hot,limits,spread,busy,restart,sweep' },
    stack: { type: 'boolean', default: false },
    pastes: { type: 'string', default: '100000' },
    rounds: { type: 'string', default: '5' },
    seconds: { type: 'string', default: '3' },
    'soak-minutes': { type: 'string', default: '10' },
    folder: { type: 'string' },
    profile: { type: 'string' },
    'skip-build': { type: 'boolean', default: false },
  },
});

function refuse(message) {
  console.error(message);
  process.exit(2);
}

function wholeNumber(name, least = 1) {
  const value = Number(flags[name]);
  return Number.isInteger(value) && value >= least
    ? value
    : refuse(`--${name} takes a whole number, at least ${least}.`);
}

if (process.platform !== 'linux' || !findProgram('wrk'))
  refuse('The benchmark needs Linux, and wrk.');
const options = {
  rounds: wholeNumber('rounds'),
  seconds: wholeNumber('seconds'),
  soakMinutes: wholeNumber('soak-minutes'),
};
const pastes = wholeNumber('pastes', 500);

process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
if (!flags['skip-build']) await prepareAndBuild();
const [{ SCENARIOS }, { Site }, { embedded, stack }, { startBaselines }] = await Promise.all(
  ['scenarios', 'site', 'storage', 'workloads'].map((name) => import(`./load/${name}.mjs`)),
);
const chosen = flags.only === 'all' ? Object.keys(SCENARIOS) : flags.only.split(',');
if (!chosen.every((name) => Object.hasOwn(SCENARIOS, name)))
  refuse(`--only takes all, or some of ${Object.keys(SCENARIOS).join(',')}.`);

const form = flags.stack ? 'stack' : 'embedded';
const folder = flags.folder
  ? path.resolve(flags.folder, form)
  : fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-bench-'));
fs.mkdirSync(folder, { recursive: true });
// Postgres may run as another user.
fs.chmodSync(folder, 0o711);
// The servers end with this process, but only if it exits.
process.on('SIGINT', () => process.exit(130)).on('SIGTERM', () => process.exit(143));
if (!flags.folder)
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));

const storage = await (flags.stack ? stack(folder) : embedded(folder));
const nodeFlags = flags.profile
  ? ['--cpu-prof', `--cpu-prof-dir=${path.resolve(flags.profile)}`]
  : [];
const baselines = await startBaselines(folder);
const site = await Site.start('main', { folder, storage, nodeFlags });
try {
  await site.fill(pastes);
  await site.untilScanned();
  console.log(`${flags.stack ? 'Postgres, Redis and MinIO' : 'Embedded'}, on ${hardware()}`);
  for (const name of chosen) {
    await site.renderPage();
    await SCENARIOS[name]({ folder, storage, site, nodeFlags, ...baselines, ...options });
  }
} finally {
  await site.server.stop();
  await Promise.all([baselines.stop(), storage.stop()]);
}
