// Runs the `pastewell` command as someone would who has a home folder of their own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { root } from '../support/data-dir';
import { randomText } from '../support/scan-samples';
import { bareEnvironment } from '../support/server';
import { run } from './site';

const COMMAND = path.join(root, 'scripts/pastewell.mjs');

export const WITH_A_CREDENTIAL = `# deploy\nTOKEN=${'ghp_' + randomText(36)}\n`;

export function newUser(server, settings = {}) {
  const home = fs.mkdtempSync(path.join(server.folder, 'home-'));
  const env = { HOME: home, PASTEWELL_URL: server.siteUrl, ...settings };
  const pastewell = (args, input, more = {}) =>
    run(process.execPath, [COMMAND, ...args], { input, cwd: home, env: { ...env, ...more } });

  return {
    home,
    pastewell,
    write: (name, contents) => fs.writeFileSync(path.join(home, name), contents),
    read: (name) => fs.readFileSync(path.join(home, name)),
    /** Everything that the command has kept. */
    kept: () =>
      fs
        .readdirSync(home, { recursive: true })
        .filter((name) => /pastewell/.test(name))
        .map((name) => path.join(home, name)),

    /** For a command that is to be fed, watched or signalled while it runs. */
    start(args, more = {}) {
      const options = { cwd: home, env: { ...bareEnvironment(), ...env, ...more } };
      const child = spawn(process.execPath, [COMMAND, ...args], options);
      onTestFinished(() => void child.kill('SIGKILL'));
      const [out, err] = [child.stdout, child.stderr].map((stream) => {
        const chunks = [];
        stream.on('data', (chunk) => chunks.push(chunk));
        return () => String(Buffer.concat(chunks));
      });
      const link = async () => {
        await expect.poll(err).toMatch(/http\S+\n/);
        return /http\S+/.exec(err())[0];
      };
      return { child, out, err, link, exited: once(child, 'close').then(([code]) => code) };
    },

    async succeeds(...args) {
      const result = await pastewell(...args);
      expect(result.code, result.err).toBe(0);
      return result.out.trimEnd();
    },

    /** Runs a shell line on a pseudo-terminal, typing each answer once its prompt has shown. */
    async onTerminal(line, answers = []) {
      const shell = `pastewell() { "${process.execPath}" "${COMMAND}" "$@"; }; ${line}`;
      const child = spawn('script', ['-qec', shell, '/dev/null'], {
        cwd: home,
        env: { ...bareEnvironment(), ...env },
      });
      const closed = once(child, 'close');
      let screen = '';
      child.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
      for (const [prompt, typed] of answers) {
        await expect.poll(() => screen).toContain(prompt);
        child.stdin.write(typed);
      }
      const [code] = await closed;
      return { code, screen, link: /http:\S+\/\w{8,}\S*(?=\s*$)/.exec(screen)?.[0] };
    },
  };
}

export function expectFailure({ code, out, err }, expectedCode, pattern) {
  expect({ code, out, err }).toEqual({
    code: expectedCode,
    out: '',
    err: expect.stringMatching(pattern),
  });
  expect(err).not.toMatch(/^\s+at /m);
}
