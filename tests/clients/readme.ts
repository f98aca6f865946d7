import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { root } from '../support/data-dir';
import { newUser } from './command';
import { has } from '../support/programs';
import { run } from './site';

const read = (name) => fs.readFileSync(path.join(root, name), 'utf8');
const README = read('README.md');
const COMMANDS = [...README.matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(([, block]) =>
  block.trim().split(/(?<!\\)\n+/),
);
const isNpm = (command) => command.startsWith('npm ');

export function readme({ server }) {
  describe('the README', () => {
    // tests/process runs `npm start`. `npm run dev` would replace the build under the other tests.
    test('names only npm scripts that exist', () => {
      const { scripts } = JSON.parse(read('package.json'));
      const named = COMMANDS.filter(isNpm).map((command) => /^npm (?:run )?(\S+)/.exec(command)[1]);
      expect(named).toContain('start');
      expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));
    });

    const canRun = has('curl') && has('make');
    test.runIf(canRun)('has commands that run as written, but for the port', async () => {
      const { home, write, pastewell } = newUser(server);
      write('README.md', README);
      write('Makefile', 'all:\n\t@cat README.md\n');

      const links = [];
      for (const written of COMMANDS.filter((command) => !isNpm(command))) {
        expect(written, 'It may name no other server').not.toMatch(/:\/\/(?!localhost:3000\b)/);
        const command = written.replaceAll('localhost:3000', `localhost:${server.port}`);
        const { code, out, err } = await run('sh', ['-ec', command], {
          cwd: home,
          env: { HOME: home },
        });
        expect(code, `${written}\n${err}`).toBe(0);
        // With --follow, the text passes through, and the link goes to standard error.
        const link = command.includes('--follow') ? /http:\S+/.exec(err)[0] : out;
        if (link !== '') links.push(link);
      }

      expect(links.length).toBeGreaterThan(0);
      for (const link of links) expect((await pastewell(['get', link])).out, link).toBe(README);
    });
  });
}
