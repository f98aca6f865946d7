// The README's commands, with nothing changed but the port.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { remove, root, scratchFolder } from '../support/data-dir';
import { startServer } from '../support/server';
import { has, run } from './site';

const read = (name) => fs.readFileSync(path.join(root, name), 'utf8');
const README = read('README.md');
const COMMANDS = [...README.matchAll(/^```sh\n([^]*?)^```/gm)].flatMap(([, block]) =>
  block.trim().split(/(?<!\\)\n+/),
);
const isNpm = (command) => command.startsWith('npm ');

/** `npm test` cannot run itself, and `npm run dev` would replace the build under the other tests. */
test('each npm command names a script', () => {
  const { scripts } = JSON.parse(read('package.json'));
  const named = COMMANDS.filter(isNpm).map((command) => /^npm (?:run )?(\S+)/.exec(command)[1]);
  expect(named).toContain('start');
  expect(Object.keys(scripts)).toEqual(expect.arrayContaining(named));
});

test.skipIf(!has('curl'))(
  'after npm start, the rest run, and each link holds the README',
  async () => {
    const [server, home] = [await startServer({ mount: 'npm' }), scratchFolder()];
    onTestFinished(() =>
      server
        .signal('SIGTERM')
        .then(server.stop)
        .finally(() => remove(home)),
    );
    fs.writeFileSync(path.join(home, 'README.md'), README);
    const options = { cwd: home, env: { HOME: home } };

    const links = [];
    for (const written of COMMANDS.filter((command) => !isNpm(command))) {
      expect(written, 'It may name no other server').not.toMatch(/:\/\/(?!localhost:3000\b)/);
      const command = written.replaceAll('localhost:3000', `localhost:${server.port}`);
      const { code, out, err } = await run('sh', ['-ec', command], options);
      expect(code, `${written}\n${err}`).toBe(0);
      if (out !== '') links.push(out);
    }

    expect(links.length).toBeGreaterThan(0);
    for (const link of links) {
      const get = [path.join(root, 'scripts/pastewell.mjs'), 'get', link];
      expect((await run(process.execPath, get, options)).out, link).toBe(README);
    }
  },
);
