import { overrideSettings } from './environment';
import { clientProgram, run } from './run';
import type { ShardOptions } from './shard';

type Flags = Record<string, boolean | undefined>;

const program = clientProgram();
// Each imports its code when it runs, so that the client starts without the server's packages.
program.commandsGroup("Commands for a site's operator, which read the server's settings:");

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

program
  .command('reset-password')
  .argument('<user>', 'a username')
  .description('print a link, good for an hour, with which the user sets a new password')
  .action(async (user: string) => {
    const { resetPassword } = await import('./reset-password');
    console.log(await resetPassword(user));
  });

program
  .command('shard')
  .description('show where the shards are, or spread the database over Citus workers')
  .option('--worker <host:port...>', 'add workers, then distribute and rebalance')
  .option('--rebalance', 'distribute and rebalance over the workers that there are')
  .option(
    '--coordinator <host:port>',
    'where workers reach the coordinator, if not as in DATABASE_URL',
  )
  .option('--shards <count>', 'how many to make, the first time', '32')
  .action(async (options: ShardOptions) => {
    const { shard } = await import('./shard');
    console.log(await shard(options));
  });

program
  .command('backup')
  .argument('<file>', 'a new file, or - for standard output')
  .description('write every paste and account to an archive, with the server running or not')
  .action(async (file: string) => (await import('./backup')).backup(file));

program
  .command('restore')
  .argument('<file>', 'an archive')
  .description('fill an empty installation from an archive')
  .option('--check', 'only check that the archive is whole')
  .option('--keep-unread-burns', 'for a move: the old site has not run since the backup began')
  .action(async (file: string, options: Flags) =>
    (await import('./restore')).restore(file, options),
  );

program
  .command('verify')
  .description("check the database and every body, and repair a body from the other bucket's")
  .option('--dry-run', 'repair nothing')
  .action(async (options: Flags) => (await import('./verify')).verify(options));

program
  .command('compact')
  .description('rewrite the embedded database, so that nothing erased stays in its files')
  .option('--salvage', 'for a damaged one: keep the rows that can be read, and the old files')
  .action(async (options: Flags) => (await import('./compact')).compact(options));

program
  .command('migrate')
  .description("bring the database's schema up to this release, as starting a server does")
  .action(async () => (await import('./migrate')).migrate());

program
  .command('undo-expiries')
  .argument('<time>', 'how far the clock jumped, such as 3h')
  .description('give that much more time to the pastes that expired within it')
  .option('--dry-run', 'only count them')
  .action(async (time: string, options: Flags) =>
    (await import('./undo-expiries')).undoExpiries(time, options),
  );

await run(program);
