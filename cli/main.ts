import { program } from 'commander';
import { isStartupError } from '@/lib/infra/startup-error';
import { isPastewellError } from '@/lib/shared/errors';
import { resetPassword } from './reset-password';

program
  .name('pastewell')
  .description("Commands for a Pastewell site's operator. They read the server's settings.");

program
  .command('reset-password')
  .argument('<user>', 'a username')
  .description('print a link, good for an hour, with which the user sets a new password')
  .action(async (username: string) => console.log(await resetPassword(username)));

await program.parseAsync().catch((error: unknown) => {
  console.error(isPastewellError(error) || isStartupError(error) ? error.message : error);
  process.exit(1);
});
