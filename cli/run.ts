import { Command, CommanderError } from 'commander';
import { isStartupError } from '@/lib/infra/startup-error';
import { errorCode } from '@/lib/infra/system-error';
import { isPastewellError } from '@/lib/shared/errors';
import { version } from '@/package.json';
import { addClientCommands } from './client/commands';
import { withRedactLevel } from './client/redact-flag';
import { say } from './client/terminal';
import { EXIT, Failure } from './failure';

export function clientProgram(args = process.argv.slice(2)): Command {
  const program = new Command('pastewell')
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the commands and options.')
    .exitOverride();
  addClientCommands(program, args);
  return program;
}

function report(error: unknown): number {
  // It has already printed its help or its complaint.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.usage;
  if (error instanceof Failure || isPastewellError(error) || isStartupError(error)) {
    say(error.message);
    return error instanceof Failure ? EXIT[error.exit] : EXIT.failed;
  }
  console.error(error);
  return EXIT.failed;
}

export async function run(program: Command): Promise<void> {
  // A reader such as `head` that has had enough is no fault.
  process.stdout.on('error', (error) => {
    if (errorCode(error) === 'EPIPE') return;
    process.exitCode = report(
      new Failure(`The output could not be written (${errorCode(error)}).`),
    );
  });
  // With `2>&1 | head`, or a terminal that has closed, the work must go on unheard.
  process.stderr.on('error', () => {});
  try {
    await program.parseAsync(withRedactLevel(process.argv.slice(2), program), { from: 'user' });
  } catch (error) {
    process.exitCode = report(error);
  }
}
