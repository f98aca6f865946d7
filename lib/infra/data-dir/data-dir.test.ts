import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { remove, scratchFolder } from '../../../tests/support/data-dir';
import { isDataDirLocked, lockDataDir } from './data-dir';
import { replaceFileDurably } from './durable-fs';

let folder;
beforeEach(() => void (folder = scratchFolder()));
afterEach(() => (vi.restoreAllMocks(), remove(folder)));

function onPlatform(value) {
  const real = Object.getOwnPropertyDescriptor(process, 'platform');
  Object.defineProperty(process, 'platform', { value });
  onTestFinished(() => void Object.defineProperty(process, 'platform', real));
}

const refusal = (code) => Object.assign(new Error(code), { code });

test.runIf(process.platform === 'linux')(
  'the lock file is open for reading too, without which Windows refuses to lock it',
  async () => {
    const unlock = await lockDataDir(folder);
    const lock = fs.statSync(path.join(folder, 'lock'));
    const descriptor = fs.readdirSync('/proc/self/fd').find((name) => {
      const found = fs.statSync(`/proc/self/fd/${name}`, { throwIfNoEntry: false });
      return found?.dev === lock.dev && found.ino === lock.ino;
    });
    expect(fs.readSync(Number(descriptor), Buffer.alloc(1))).toBe(0);
    expect(await isDataDirLocked(folder)).toBe(true);
    unlock();
    expect(await isDataDirLocked(folder)).toBe(false);
  },
);

test('on Windows, a rename waits for a program that has the file open', async () => {
  onPlatform('win32');
  vi.spyOn(fs.promises, 'rename')
    .mockRejectedValueOnce(refusal('EPERM'))
    .mockRejectedValueOnce(refusal('EBUSY'));
  await replaceFileDurably(path.join(folder, 'file'), 'whole');
  expect(fs.readFileSync(path.join(folder, 'file'), 'utf8')).toBe('whole');
});

test.each([
  ['win32', 'ENOSPC'],
  ['linux', 'EPERM'],
])('on %s, a rename that gets %s fails, and leaves nothing', async (platform, code) => {
  onPlatform(platform);
  vi.spyOn(fs.promises, 'rename').mockRejectedValueOnce(refusal(code));
  await expect(replaceFileDurably(path.join(folder, 'file'), 'whole')).rejects.toThrow(code);
  expect(fs.readdirSync(folder)).toEqual([]);
});
