// A real Citus cluster, which no package offers. docs/developing.md says how to provide one.
import { randomBytes } from 'node:crypto';
import { afterAll, expect } from 'vitest';
import { query } from '../../scripts/stack/postgres.mjs';
import { pastewell } from '../support/operator';
import { hasStack } from '../support/stack';

const { TEST_CITUS_URL, TEST_CITUS_WORKERS = '' } = process.env;
if (!TEST_CITUS_URL)
  console.warn('Skipping the tests that need a Citus cluster at TEST_CITUS_URL.');

export const hasCitus = Boolean(hasStack && TEST_CITUS_URL);
export const WORKERS = TEST_CITUS_WORKERS.split(',');

/** With no host, the coordinator's. */
export const urlOf = (host, name) =>
  Object.assign(new URL(TEST_CITUS_URL), host && { host }, name && { pathname: name }).href;

const onEveryNode = (work) => Promise.all([null, ...WORKERS].map(work));

/** Call in a suite. Gives a maker of installations, each with a database of its own on every node. */
export function installationsOn(stack) {
  const databases = [];
  afterAll(async () => {
    for (const name of databases)
      await onEveryNode((host) => query(urlOf(host), `DROP DATABASE ${name} WITH (FORCE)`));
  });
  return async (env) => {
    const name = `pastewell_${randomBytes(4).toString('hex')}`;
    databases.push(name);
    await onEveryNode((host) => query(urlOf(host), `CREATE DATABASE ${name}`));
    for (const host of WORKERS) await query(urlOf(host, name), 'CREATE EXTENSION citus');
    return { ...(await stack.newInstallation()), DATABASE_URL: urlOf(null, name), ...env };
  };
}

/** Returns how many shards each worker then has. */
export async function shard(env, ...args) {
  const { code, stdout, stderr } = await pastewell(env, 'shard', ...args);
  expect(code, stderr).toBe(0);
  return [...stdout.matchAll(/(\d+) shards/g)].map(([, count]) => Number(count));
}
