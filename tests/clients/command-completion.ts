import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { has } from '../support/programs';
import { bareEnvironment } from '../support/server';
import { expectFailure, newUser } from './command';
import { run } from './site';

/** What is typed before Tab, and the last argument after it. */
const CASES = {
  comple: 'completion',
  'my-n': 'my-notes and more.txt',
  'a.txt --max-v': '--max-views',
  '-v mem': 'members',
  '--syntax=pytho': '--syntax=python',
  '--redact=pers': '--redact=personal',
  '--redact my-n': 'my-notes and more.txt',
  '--title my-n': 'my-n',
  'get --lat': '--latest',
  'get LINK --fol': '--follow',
  'get LINK -o my-n': 'my-notes and more.txt',
  '--server http://localhost:1 list --loc': '--local',
  'restore --che': '--check',
  'completion z': 'zsh',
};

const SHELLS = {
  bash: ['bash --norc', ''],
  zsh: ['zsh -f', 'autoload -U compinit; compinit -u -D; '],
};

export function commandCompletion({ server, bytesAt }) {
  async function userOf(shell) {
    const user = newUser(server);
    user.write('script', await user.succeeds(['completion', shell]));
    user.write('my-notes and more.txt', '');
    return user;
  }

  describe('pastewell completion', () => {
    for (const [shell, [command, setUp]] of Object.entries(SHELLS)) {
      test.skipIf(!has(shell) || !has('script'))(`answers Tab in ${shell}`, async () => {
        const { home } = await userOf(shell);
        const env = { ...bareEnvironment(), HOME: home, TERM: 'xterm' };
        const child = spawn('script', ['-qec', command, '/dev/null'], { cwd: home, env });
        onTestFinished(() => void child.kill('SIGKILL'));
        child.stdout.resume();
        const lines = [
          `${setUp}source ./script; pastewell() { for last; do :; done; echo "$last" >> typed; }`,
          ...Object.keys(CASES).map((typed) => `pastewell ${typed}\t`),
          'exit',
        ];
        child.stdin.write(`${lines.join('\n')}\n`);
        await expect.poll(() => child.exitCode).toBe(0);
        const typed = fs.readFileSync(path.join(home, 'typed'), 'utf8');
        expect(typed.trimEnd().split('\n')).toEqual(Object.values(CASES));
      });
    }

    test.skipIf(!has('fish'))('answers in fish', async () => {
      const { home } = await userOf('fish');
      const script =
        'function pastewell; end; source script; for typed in $argv; echo (complete -C "pastewell $typed")[1]; end';
      const args = ['--no-config', '-c', script, '--', ...Object.keys(CASES)];
      const { out, err } = await run('fish', args, { cwd: home, env: { HOME: home } });
      expect([err, ...out.split('\n').map((line) => line.split('\t')[0])]).toEqual([
        '',
        ...Object.entries(CASES).map(([typed, last]) => (typed.endsWith(last) ? '' : last)),
        '',
      ]);
    });

    test('names the shells that it knows, and does not hide a file', async () => {
      const { pastewell, succeeds, write } = newUser(server);
      expectFailure(await pastewell(['completion', 'csh']), 2, /bash, zsh, fish/);
      write('completion', 'a file');
      expect(String(await bytesAt(await succeeds(['completion'])))).toBe('a file');
    });
  });
}
