import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { root } from '../support/data-dir';
import { has } from '../support/programs';
import { newUser, WITH_A_CREDENTIAL } from './command';
import { ACCOUNT_LIMIT, run } from './site';

const [github, gitlab] = [
  ...fs
    .readFileSync(path.join(root, 'docs/programs.md'), 'utf8')
    .matchAll(/^```yaml\n([^]*?)^```/gm),
].map(([, block]) => parse(block));

export function ciJobs({ server, newAccount, bytesAt }) {
  describe('a CI job with a create-only token', () => {
    let env;
    beforeAll(async () => {
      const { token } = await newAccount({ createOnly: true });
      env = { PASTEWELL_URL: server.siteUrl, PASTEWELL_TOKEN: token };
    });

    test.skipIf(!has('curl')).each([
      ['GitHub Actions', ['-eo', 'pipefail'], github.steps[0].run, github.steps[1].run],
      ['GitLab', ['-e'], gitlab.test.script[0], gitlab.test.after_script[0]],
    ])("shares its failed log by the manual's recipe for %s", async (_, flags, job, share) => {
      const { home, write } = newUser(server);
      write('output', `${WITH_A_CREDENTIAL}a=1&b+c from ada@corp.io\nFAIL\n`);
      const make = 'make() { cat output >&2; return 2; }';
      const bash = (script, more) =>
        run('bash', [...flags, '-c', script], { cwd: home, env: { ...env, ...more } });
      expect((await bash(`${make}; ${job}`)).code).toBe(2);

      const shared = await bash(share, { CI_JOB_STATUS: 'failed' });
      expect(shared.code, shared.err).toBe(0);
      const log = String(await bytesAt(shared.out));
      expect(log).toMatch(/^# deploy\nTOKEN=.+\na=1&b\+c from <email-1>\nFAIL\n$/);
      expect(log).not.toContain(WITH_A_CREDENTIAL.slice(-30));

      const refused = await bash(share, { CI_JOB_STATUS: 'failed', PASTEWELL_TOKEN: 'wrong' });
      expect(refused).toMatchObject({ code: 22, out: expect.stringMatching(/token is wrong/) });
    });

    test('sends a large file, several files and a live paste by the command, and gets none', async () => {
      const { pastewell, succeeds, write } = newUser(server, env);
      const large = 'a line of a log\n'.repeat(ACCOUNT_LIMIT / 15);
      write('large.log', large);
      const link = await succeeds(['large.log']);
      expect(String(await bytesAt(link)) === large).toBe(true);

      write('a.txt', 'first');
      write('b.txt', 'second');
      expect(String(await bytesAt(await succeeds(['--bundle', 'a.txt', 'b.txt'])))).toMatch(
        /second/,
      );
      const live = await pastewell(['--follow'], 'as it runs\n');
      expect(String(await bytesAt(/Sealed: (\S+)/.exec(live.err)[1]))).toBe('as it runs\n');

      const refused = await pastewell(['get', link]);
      expect(refused).toMatchObject({ code: 4, err: expect.stringMatching(/can only create/) });
      const login = await pastewell(['login', '--with-token'], env.PASTEWELL_TOKEN);
      expect(login).toMatchObject({ code: 4, err: expect.stringMatching(/Set PASTEWELL_TOKEN/) });
    });
  });
}
