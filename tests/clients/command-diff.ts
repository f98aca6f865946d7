import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { has } from '../support/programs';
import { expectFailure, newUser } from './command';
import { anyName, canShareAPaste, userInProcess } from './in-process';
import { AWKWARD, run } from './site';

const line = fc
  .tuple(
    fc.constantFrom('', 'a', 'b', 'c', '-- a/x', '++ b/x', '\\ No', '@@ -1 +1 @@', 'caf\xe9', '\t'),
    fc.constantFrom('\n', '\n', '\n', '\r\n', '\r'),
  )
  .map((parts) => parts.join(''));
const lines = fc.array(line, { maxLength: 3 }).map((some) => some.join(''));
const same = (text) => [text, text];
/** Two texts that share most of their lines, so that a patch has context and several hunks. */
const edit = fc
  .tuple(
    fc.array(fc.oneof(fc.tuple(lines, lines), lines.map(same), fc.constant(same('=\n'.repeat(6))))),
    fc.tuple(fc.constantFrom('', 'end'), fc.constantFrom('', 'end')),
  )
  .map(([parts, ends]) => ends.map((end, side) => parts.map((each) => each[side]).join('') + end));
const textOrNone = fc.constantFrom(null, '', 'text\n');

export function commandDiff({ server, client, bytesAt, newAccount }) {
  async function expectPatchApplies(user, before, after, flags = []) {
    const links = [];
    for (const [folder, files] of Object.entries({ before, after })) {
      user.write(files, folder);
      links.push(await user.succeeds([folder, ...flags]));
    }
    const { code, bytes, err } = await user.pastewell(['diff', ...links]);
    expect(code, err).toBe(0);
    const cwd = path.join(user.home, 'before');
    const applied = await run('patch', ['-p1', '--fuzz=0'], { cwd, input: bytes });
    expect(applied.code, applied.out + applied.err + bytes).toBe(0);
    expect(user.filesIn('before'), String(bytes)).toEqual(user.filesIn('after'));
  }

  describe.skipIf(!has('patch'))('pastewell diff', () => {
    test('patch turns any files into any others', async () => {
      const sets = fc
        .array(fc.tuple(anyName, fc.oneof(edit, fc.tuple(textOrNone, textOrNone))), {
          minLength: 2,
          maxLength: 8,
        })
        .filter((files) => canShareAPaste(files.map(([name]) => name)))
        .map((files) =>
          [0, 1].map((side) =>
            files
              .filter(([, texts]) => texts[side] !== null)
              .map(([name, texts]) => [name, Buffer.from(texts[side], 'latin1')]),
          ),
        )
        .filter((sides) => sides.every((files) => files.length > 1));
      const applies = fc.asyncProperty(sets, fc.boolean(), (sides, encrypts) => {
        const [before, after] = sides.map((files) => Object.fromEntries(files));
        return expectPatchApplies(userInProcess(server), before, after, encrypts ? ['-E'] : []);
      });
      await fc.assert(applies, { seed: 1, numRuns: 25 });
    });

    test('patch turns any text into any other', async () => {
      const applies = fc.asyncProperty(
        edit.filter((texts) => texts.every(Boolean)),
        (texts) => {
          const [before, after] = texts.map((text) => ({ 'a b.txt': Buffer.from(text, 'latin1') }));
          return expectPatchApplies(userInProcess(server), before, after);
        },
      );
      await fc.assert(applies, { seed: 1, numRuns: 10 });
    });

    test('keeps the bytes of every encoding, behind a password too', async () => {
      const texts = Object.values(AWKWARD);
      const shifted = Object.keys(AWKWARD).map((name, at) => [name, texts.at(at - 1)]);
      const user = userInProcess(server, { password: 'sésame' });
      await expectPatchApplies(user, AWKWARD, Object.fromEntries(shifted), ['-p']);
    });

    test('adds and removes files in a paste that has only one', async () => {
      const [one, two] = [{ 'src/run': 'one\n' }, { 'src/run': 'two\n', b: 'three\n' }];
      await expectPatchApplies(userInProcess(server), one, two);
      await expectPatchApplies(userInProcess(server), two, one, ['-E']);
    });

    test('notes a binary file, and compares only the file that a link names', async () => {
      const { token } = await newAccount();
      const { pastewell, succeeds, write } = userInProcess(server, { token });
      const png = (end) => Buffer.from(`\x89PNG\r\n\x1a\n${end}`, 'latin1');
      write({ 'old/a.png': png(1), 'old/b': 'one\n', 'new/a.png': png(2), 'new/b': 'two\n' });
      const [old, current] = (await succeeds(['old', 'new'])).split('\n');
      const ofText = 'diff --git a/b b/b\n--- a/b\n+++ b/b\n@@ -1,1 +1,1 @@\n-one\n+two\n';
      expect(await pastewell(['diff', old, current])).toMatchObject({
        out: `Binary files a/a.png and b/a.png differ\n${ofText}`,
        err: expect.stringMatching(/cannot change[^]*a\.png/),
      });
      expect((await pastewell(['diff', `${old}#file=b`, current])).out).toBe(ofText);
      expect(await pastewell(['diff', old, old])).toMatchObject({ code: 0, out: '' });
    });

    test('never uses up a burn paste', async () => {
      const [plain, burn] = [await client.create('a'), await client.create('b', { burn: true })];
      const { pastewell } = userInProcess(server);
      expectFailure(await pastewell(['diff', plain.url, burn.url]), 4, /only once/);
      expect((await client.reveal(burn)).text).toBe('b');
    });

    test('pastes a file named diff, unless the other arguments are links', async () => {
      const { home, succeeds } = newUser(server);
      for (const name of ['diff', 'b']) fs.writeFileSync(path.join(home, name), `${name}\n`);
      const links = (await succeeds(['diff', '-e', '1h', 'b'])).split('\n');
      expect(String(await bytesAt(links[0]))).toBe('diff\n');
      expect(await succeeds(['diff', ...links])).toMatch(/-diff\n\+b$/);
    });
  });
}
