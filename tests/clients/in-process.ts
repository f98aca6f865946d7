// The command's own code against the real server, without the cost of starting a process each time.
import fs from 'node:fs';
import path from 'node:path';
import { CommanderError } from 'commander';
import fc from 'fast-check';
import { expect, vi } from 'vitest';
import { environment } from '@/cli/environment';
import { EXIT, Failure } from '@/cli/failure';
import { clientProgram } from '@/cli/run';
import { namesProblem } from '@/lib/shared/files/names';

export function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), contents);
  }
}

/** Each file's bytes as latin1, which reads well in a failure. */
export function filesIn(folder) {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => path.join(parentPath, name));
  return Object.fromEntries(
    paths.map((file) => [path.relative(folder, file), fs.readFileSync(file, 'latin1')]),
  );
}

const part = fc.oneof(
  fc.constantFrom('a', 'src', 'read me.md', ' x ', '-rf', '"q"', '50%#?&+', 'é', 'e\u0301', '日本'),
  fc.string({ unit: 'grapheme', minLength: 1, maxLength: 5 }),
);
export const anyName = fc.array(part, { minLength: 1, maxLength: 3 }).map((all) => all.join('/'));
export const canShareAPaste = (names) => namesProblem(names) === null;

/** `settings` may have a `token` and a `password`. It has no standard input. */
export function userInProcess(server, settings = {}) {
  const home = fs.mkdtempSync(path.join(server.folder, 'home-'));

  async function pastewell(args, more = {}) {
    const [out, err] = [[], []];
    const into = (chunks) => (chunk, done) => (chunks.push(Buffer.from(chunk)), done?.(), true);
    const [cwd, original] = [process.cwd(), { ...environment }];
    const spies = [
      vi.spyOn(process.stdout, 'write').mockImplementation(into(out)),
      vi.spyOn(process.stderr, 'write').mockImplementation(into(err)),
      vi.spyOn(console, 'log').mockImplementation((line) => into(out)(`${line}\n`)),
    ];
    const own = () => path.join(home, 'state');
    const blank = { token: undefined, password: undefined, configFolder: own, stateFolder: own };
    Object.assign(environment, blank, { server: server.siteUrl }, settings, more);
    process.chdir(home);
    let code = 0;
    try {
      await clientProgram(args).parseAsync(args, { from: 'user' });
    } catch (error) {
      if (error instanceof Failure) into(err)(error.message);
      else if (!(error instanceof CommanderError)) throw error;
      code = EXIT[error.exit ?? 'usage'];
    } finally {
      process.chdir(cwd);
      Object.assign(environment, original);
      for (const spy of spies) spy.mockRestore();
    }
    const bytes = Buffer.concat(out);
    return { code, bytes, out: String(bytes), err: String(Buffer.concat(err)) };
  }

  return {
    home,
    pastewell,
    write: (files, folder = '.') => writeFiles(path.join(home, folder), files),
    filesIn: (folder) => filesIn(path.join(home, folder)),
    async succeeds(...args) {
      const result = await pastewell(...args);
      expect(result.code, result.err).toBe(0);
      return result.out.trimEnd();
    },
  };
}
