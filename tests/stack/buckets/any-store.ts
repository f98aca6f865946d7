// What every body store must do.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseConfig } from '@/lib/infra/config/config';
import { createLogger } from '@/lib/infra/log/log';
import { newBodyKey, newStagingKey } from '@/lib/pastes/body/key';
import { DAY, YEAR } from '@/lib/shared/units/duration';
import { root } from '../../support/data-dir';
import { localServer, passingTo } from '../../support/local-server';

export const log = createLogger('silent');
export const newKey = () => newBodyKey('Anything', DAY);
export const textOf = async (bytes) => (await bytes) && Buffer.from(await bytes).toString();

export async function keysOf(blobs) {
  const keys = [];
  for await (const { key } of blobs) keys.push(key);
  return keys.sort();
}

export const shipped = (name) =>
  JSON.parse(fs.readFileSync(path.join(root, `deploy/s3/${name}.json`)));

/** The SDK takes credentials from the environment, and is kept from looking anywhere else. */
export function configOf(settings) {
  for (const name of ['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY'])
    vi.stubEnv(name, settings[name]);
  for (const name of ['AWS_CONFIG_FILE', 'AWS_SHARED_CREDENTIALS_FILE'])
    vi.stubEnv(name, os.devNull);
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  return parseConfig({ S3_TIMEOUT: '1m', ...settings });
}

export const s3Error = (status, code, message = '') => ({
  status,
  body: `<Error><Code>${code}</Code><Message>${message}</Message></Error>`,
});

/** For one test. A request for which `answer` gives nothing goes on to the real store. */
export async function inFrontOf({ port }, answer) {
  const front = await localServer(async (seen) => (await answer(seen)) || passingTo(port)(seen));
  onTestFinished(front.stop);
  return front;
}

export function anyStore(open) {
  test('keeps, copies, lists and erases bodies', async () => {
    const store = await open();
    await store.writeInstallationId('ours');
    const [key, copy, missing] = [newKey(), newKey(), newKey()];
    await store.put(key, Buffer.from('0123456789'));
    expect([await store.copy(key, copy), await store.copy(missing, newKey())]).toEqual([
      true,
      false,
    ]);
    expect([
      await textOf(store.get(copy)),
      await store.get(missing),
      await store.open(missing),
    ]).toEqual(['0123456789', null, null]);
    const { size, stream } = await store.open(key, { start: 2, end: 4 });
    expect([size, await textOf(buffer(stream))]).toEqual([10, '234']);

    expect(await keysOf(store.list())).toEqual([key, copy].sort());
    expect((await store.delete([key, missing])).sort()).toEqual([key, missing].sort());
    expect([await keysOf(store.list()), await store.readInstallationId()]).toEqual([
      [copy],
      'ours',
    ]);
  });

  test('stages a file whole or not at all', async () => {
    const store = await open();
    await store.writeInstallationId('ours');
    const key = newStagingKey('Anything');
    async function* chunks(...texts) {
      for (const text of texts) yield Buffer.from(text);
      if (texts.length < 2) throw new Error('cut short');
    }
    await store.stage(key, 4, chunks('ab', 'cd'));
    await expect(store.stage(key, 4, chunks('xx'))).rejects.toThrow('cut short');
    expect(await textOf(store.get(key))).toBe('abcd');
  });
}

export function takesLifecycleRules(open, ask) {
  test('takes the shipped lifecycle rules, none of which can touch a paste that may be wanted', async () => {
    await open();
    const LifecycleConfiguration = shipped('lifecycle');
    await ask('PutBucketLifecycleConfiguration', { LifecycleConfiguration });
    const { Rules } = await ask('GetBucketLifecycleConfiguration');
    expect(Rules).toHaveLength(LifecycleConfiguration.Rules.length);
    expect(JSON.stringify(LifecycleConfiguration)).not.toMatch(/Transition/);

    const daysFor = (key) =>
      Rules.find(({ Filter, Expiration }) => Expiration?.Days && key.startsWith(Filter.Prefix))
        ?.Expiration.Days;
    const retentionMs = parseConfig({}).eraseGraceMs + 30 * DAY;
    for (let lifeMs = DAY; lifeMs <= YEAR; lifeMs += DAY) {
      expect(daysFor(newBodyKey('Anything', lifeMs)) * DAY).toBeGreaterThan(lifeMs + retentionMs);
    }
    expect([daysFor(newBodyKey('Anything', Infinity)), daysFor('installation-id')]).toEqual([
      undefined,
      undefined,
    ]);
  });
}
