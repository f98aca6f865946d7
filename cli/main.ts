import { pastesFileNamed } from './client/commands';
import { overrideSettings } from './environment';
import { clientProgram, run } from './run';
import type { ShardOptions } from './shard';

type Flags = Record<string, boolean | undefined>;

const args = process.argv.slice(2);
const program = clientProgram(args);
// Each imports its code when it runs, so that the client starts without the server's packages.
program.commandsGroup("Commands for running a site, which use the server's settings:");

program
  .command('serve')
  .description('run the server')
  .option('--port <port>', 'the same as PORT')
  .option('--host <address>', 'the same as HOST')
  .option('--data-dir <folder>', 'the same as DATA_DIR')
  .action(async ({ port, host, dataDir }: Record<string, string | undefined>) => {
    overrideSettings({ NODE_ENV: 'production', PORT: port, HOST: host, DATA_DIR: dataDir });
    await import('@/server/main');
  });

if (!pastesFileNamed('check', args)) {
  program
    .command('check')
    .description('try every configured service as the site will, and say what to fix')
    .option('--mail-to <email>', 'also send a test mail')
    .action(async (options: { mailTo?: string }) => (await import('./check/check')).check(options));
}

program
  .command('reset-password')
  .argument('<user>', 'a username')
  .description('print a password reset link for a user, valid for an hour')
  .action(async (user: string) => {
    const { resetPassword } = await import('./reset-password');
    console.log(await resetPassword(user));
  });

program
  .command('shard')
  .description('show where the shards are, or spread the database over Citus workers')
  .option('--worker <host:port...>', 'add workers, then distribute and rebalance')
  .option('--rebalance', 'distribute and rebalance over the current workers')
  .option(
    '--coordinator <host:port>',
    'the address at which workers reach the coordinator; the default is from DATABASE_URL',
  )
  .option('--shards <count>', 'how many shards to make on the first run', '32')
  .action(async (options: ShardOptions) => {
    const { shard } = await import('./shard');
    console.log(await shard(options));
  });

program
  .command('backup')
  .argument('<file>', 'a new file, or - for standard output')
  .description('back up every paste and account; the server can keep running')
  .action(async (file: string) => (await import('./backup')).backup(file));

program
  .command('restore')
  .argument('<file>', 'a backup file, or - for one redirected to standard input')
  .description('restore a backup into an empty installation')
  .option('--check', 'only check that the backup is complete and undamaged')
  .option(
    '--keep-unread-burns',
    'keep view-limited pastes that had views left; safe only if the old site has not run since the backup began',
  )
  .action(async (file: string, options: Flags) =>
    (await import('./restore')).restore(file, options),
  );

program
  .command('verify')
  .description(
    'check the database and every stored paste, and repair from the second bucket if there is one',
  )
  .option('--dry-run', 'only report, and repair nothing')
  .action(async (options: Flags) => (await import('./verify')).verify(options));

if (!pastesFileNamed('compact', args)) {
  program
    .command('compact')
    .description('rewrite the embedded database, so that nothing erased stays in its files')
    .option(
      '--salvage',
      'for a damaged database: keep the rows that can be read, and a copy of the old files',
    )
    .action(async (options: Flags) => (await import('./compact')).compact(options));
}

program
  .command('migrate')
  .description("upgrade the database's schema, which the server also does when it starts")
  .action(async () => (await import('./migrate')).migrate());

program
  .command('undo-expiries')
  .argument('<time>', 'how far the clock jumped, such as 3h')
  .description('after the clock jumped ahead, bring back the pastes that expired too early')
  .option('--dry-run', 'only count them')
  .action(async (time: string, options: Flags) =>
    (await import('./undo-expiries')).undoExpiries(time, options),
  );

await run(program);
