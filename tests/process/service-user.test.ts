// Commands on a DATA_DIR that belongs to a service's user, as under deploy/pastewell.service.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { isDataDirLocked } from '@/lib/infra/data-dir/data-dir';
import { giveToFolderOwner } from '@/lib/infra/data-dir/folder-owner';
import { remove, root, scratchFolder } from '../support/data-dir';
import { available } from '../support/programs';
import { bareEnvironment, NODE_FLAGS, startServer } from '../support/server';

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

  test.runIf(isRoot)('a folder that becomes a link while root is in it leads nowhere else', () => {
    const [data, roots] = ['data', 'roots'].map((name) => path.join(folder, name));
    const [bodies, moved] = ['bodies', 'moved'].map((name) => path.join(data, name));
    for (const inside of [bodies, roots]) {
      fs.mkdirSync(inside, { recursive: true });
      fs.writeFileSync(path.join(inside, 'file'), '');
    }
    fs.chownSync(data, SERVICE.uid, SERVICE.gid);
    const { readdirSync } = fs;
    const listing = vi.spyOn(fs, 'readdirSync').mockImplementation((listed, options) => {
      if (fs.realpathSync(listed) === fs.realpathSync(bodies)) {
        fs.renameSync(bodies, moved);
        fs.symlinkSync(roots, bodies);
      }
      return readdirSync(listed, options);
    });
    onTestFinished(() => listing.mockRestore());
    giveToFolderOwner(data);
    listing.mockRestore();
    const owners = [roots, moved].map((inside) => fs.statSync(path.join(inside, 'file')).uid);
    expect(owners).toEqual([0, SERVICE.uid]);
  });

  test('no lock file is made where a link points', async () => {
    fs.symlinkSync('elsewhere', path.join(folder, 'lock'));
    await expect(isDataDirLocked(folder)).rejects.toThrow(/ELOOP/);
    expect(fs.readdirSync(folder)).toEqual(['lock']);
  });

  function commandOfBackupUnit(name) {
    const unit = fs.readFileSync(path.join(root, 'deploy/pastewell-backup.service'), 'utf8');
    return new RegExp(`^${name}=(.*)`, 'm').exec(unit)[1].replace(/([$%])\1/g, '$1');
  }

  test('the backup unit does not count an archive that lacks a paste', async () => {
    const server = await startServer();
    onTestFinished(server.stop);
    await fetch(server.siteUrl, { method: 'POST', body: 'text' });
    const env = { ...bareEnvironment(), DATA_DIR: server.dataDir, ARCHIVES: folder };
    const backUp = () =>
      spawnSync('sh', ['-c', commandOfBackupUnit('ExecStart')], { cwd: root, env }).status;
    expect(backUp()).toBe(0);
    const [whole] = fs.readdirSync(folder);
    const kept = whole.replace(/\d{4}/, '2020');
    fs.renameSync(path.join(folder, whole), path.join(folder, kept));

    remove(path.join(server.dataDir, 'bodies/month'));
    expect([backUp(), backUp()]).toEqual([1, 1]);
    expect(fs.readdirSync(folder).sort()).toEqual(['incomplete.tar', kept]);
  });

  test('the backup unit keeps the newest archives, and files that are not its own', () => {
    const prune = commandOfBackupUnit('ExecStopPost');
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
