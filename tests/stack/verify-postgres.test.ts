import { describe, expect, test } from 'vitest';
import { query } from '../../scripts/stack/postgres.mjs';
import { clientOf } from '../support/client';
import { pastewell } from '../support/operator';
import { hasStack, realStack } from '../support/stack';

describe.runIf(hasStack)('on a Postgres server', () => {
  const stack = realStack();

  async function siteWithPaste() {
    const site = await stack.newInstallation();
    const server = await stack.startInstance(site);
    const paste = await clientOf(server).create('text').finally(server.stop);
    return { site, paste, sql: (text) => query(site.DATABASE_URL, text) };
  }

  test('verify finds a row that an index lacks, and leaves no extension behind', async () => {
    const { site, sql } = await siteWithPaste();
    expect(await pastewell(site, 'verify')).toEqual({
      code: 0,
      stdout: '',
      stderr: 'Checked 1 body.\n',
    });

    const maintain = (on) =>
      sql(`UPDATE pg_index SET indisready = ${on} WHERE indexrelid = 'markers_pkey'::regclass`);
    await maintain(false);
    await sql("INSERT INTO markers VALUES ('unindexed', '')");
    await maintain(true);
    expect(await pastewell(site, 'verify')).toEqual({
      code: 1,
      stdout: expect.stringMatching(
        /^markers\t.*markers_pkey finds.*\n.*lacks matching index tuple/,
      ),
      stderr: expect.stringContaining('REINDEX'),
    });
    expect(await sql("SELECT FROM pg_extension WHERE extname = 'amcheck'")).toEqual([]);
  });

  test('without the right to use amcheck it says so, and still finds a lost row', async () => {
    const { site, paste, sql } = await siteWithPaste();
    await sql('CREATE ROLE plain LOGIN; GRANT ALL ON SCHEMA public TO plain');
    await sql('GRANT ALL ON ALL TABLES IN SCHEMA public TO plain; DELETE FROM pastes');
    const DATABASE_URL = site.DATABASE_URL.replace('postgres@', 'plain@');
    expect(await pastewell({ ...site, DATABASE_URL }, 'verify')).toEqual({
      code: 1,
      stdout: expect.stringMatching(`${paste.id}.*\tno row\t`),
      stderr: expect.stringMatching(/amcheck extension[^]*1 body with no row/),
    });
  });

  test('compact says what to run instead', async () => {
    expect(await pastewell(await stack.newInstallation(), 'compact')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('VACUUM FULL'),
    });
  });
});
