import { overrideSettings } from './environment';
import { clientProgram, run } from './run';
import type { ShardOptions } from './shard';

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

await run(program);
