import { overrideSettings } from './environment';
import { clientProgram, run } from './run';

/** Hidden from the bundler, which would otherwise load the server's packages for every command. */
const loadBundle = (name: string) => import(new URL(name, import.meta.url).href);
const operator = (): Promise<typeof import('./operator')> => loadBundle('operator.js');

const program = clientProgram();
program.commandsGroup("Commands for a site's operator, which read the server's settings:");

program
  .command('serve')
  .description('run the server')
  .option('--port <port>', 'the same as PORT')
  .option('--host <address>', 'the same as HOST')
  .option('--data-dir <folder>', 'the same as DATA_DIR')
  .action(async ({ port, host, dataDir }: Record<string, string | undefined>) => {
    overrideSettings({ NODE_ENV: 'production', PORT: port, HOST: host, DATA_DIR: dataDir });
    await loadBundle('server.js');
  });

program
  .command('reset-password')
  .argument('<user>', 'a username')
  .description('print a link, good for an hour, with which the user sets a new password')
  .action(async (user: string) => console.log(await (await operator()).resetPassword(user)));

await run(program);
