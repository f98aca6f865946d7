import { overrideSettings } from './environment';
import { clientProgram, run } from './run';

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

await run(program);
