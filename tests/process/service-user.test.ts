// Commands on a DATA_DIR that belongs to a service's user, as under deploy/pastewell.service.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { remove, root, scratchFolder } from '../support/data-dir';
import { available } from '../support/programs';
import { bareEnvironment, NODE_FLAGS } from '../support/server';

const SERVICE = { uid: 61_234, gid: 61_234 };

let folder;
beforeEach(() => void (folder = scratchFolder()));
afterEach(() => remove(folder));

function restoreFromInput(input) {
  return spawnSync(process.execPath, [...NODE_FLAGS, 'dist/cli.js', 'restore', '-'], {
    cwd: root,
    env: { ...bareEnvironment(), DATA_DIR: folder, MIN_FREE_DISK: '0' },
    stdio: [input, 'pipe', 'pipe'],
    encoding: 'utf8',
  });
}

test('a restore from a pipe is refused, with the reason', () => {
  const { status, stderr } = restoreFromInput('pipe');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Standard input .* read twice/)]);
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  const isRoot = process.getuid?.() === 0;

  test.runIf(available('root, to act as another user', isRoot))(
    'what root restores is the service’s, and nothing else becomes so',
    () => {
      fs.chownSync(folder, SERVICE.uid, SERVICE.gid);
      const notes = path.join(folder, 'notes');
      fs.writeFileSync(notes, 'for root alone', { mode: 0o600 });
      fs.symlinkSync(notes, path.join(folder, 'db.symbolic'));
      fs.linkSync(notes, path.join(folder, 'db.hard'));
      const unusable = () =>
        String(execFileSync('find', ['!', '-writable'], { cwd: folder, ...SERVICE }))
          .match(/.+/g)
          .sort();

      const archive = fs.openSync(path.join(root, 'tests/services/first-release-backup.tar'));
      const { status, stderr } = restoreFromInput(archive);
      fs.closeSync(archive);
      expect([status, stderr]).toEqual([0, expect.stringMatching(/^Restored [1-9]/)]);
      expect(unusable()).toEqual(['./db.hard', './db.symbolic', './notes']);
    },
  );

  test('the backup unit keeps the newest archives, and files that are not its own', () => {
    const unit = fs.readFileSync(path.join(root, 'deploy/pastewell-backup.service'), 'utf8');
    const prune = /^ExecStopPost=(.*)/m.exec(unit)[1].replaceAll('$$', '$');
    const [old, ...newer] = ['2026-12-31', '2027-01-01', '2027-01-02'].map(
      (day) => `pastewell-${day}T030000.tar`,
    );
    const others = ['before-upgrade.tar', 'pastewell-2020-01-01.tar', 'pastewell-mine.tar'];
    for (const name of [...newer, old, ...others, `${old}.0a1b2c3d.partial`]) {
      fs.writeFileSync(path.join(folder, name), '');
    }
    execFileSync('sh', ['-c', prune], { env: { ...bareEnvironment(), ARCHIVES: folder, KEEP: 2 } });
    expect(fs.readdirSync(folder).sort()).toEqual([...others, ...newer].sort());
  });
});
