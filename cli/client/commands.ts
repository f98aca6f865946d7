import fs from 'node:fs';
import { Command, Option } from 'commander';
import { MAX_REQUEST_USES } from '@/lib/shared/limits';
import { addCompletionCommand } from '../completion/command';
import { Failure } from '../failure';
import { deletePastes } from './delete';
import { get } from './get';
import * as help from './help';
import { STANDARD_INPUT } from './inputs';
import { list } from './list';
import { login, logout } from './login';
import { paste } from './paste';
import { withPasteOptions } from './paste-options';
import { reads } from './reads';
import { withRedactLevel } from './redact-flag';
import { request } from './request';
import type { SiteOptions } from './site';
import { deleteToken, expiry, size, title, wholeNumber } from './values';

/** These may come before a command's name or after it. */
function withSiteOptions(command: Command): Command {
  const retries = new Option(
    '--retries <count>',
    'how many times to try again after a temporary error',
  );
  return command
    .option('--server <url>', 'the site to use')
    .addOption(retries.argParser(wholeNumber(0, 100)).default(4))
    .hook('preSubcommand', (parent, child) => {
      for (const [name, value] of Object.entries(parent.opts())) {
        if (parent.getOptionValueSource(name) !== 'cli') continue;
        if (!['server', 'retries', 'json'].includes(name)) {
          const word = child.name();
          throw new Failure(
            `${word} is a command, and takes no paste options. To paste a file of that name, write ./${word}`,
            'usage',
          );
        }
        child.setOptionValue(name, value);
      }
    });
}

/** `pastewell diff` pasted a file of that name before there was such a command, and still does. */
export function pastesFileNamed(name: string, args: string[]): boolean {
  if (!args.includes(name) || !fs.existsSync(name) || fs.statSync(name).isDirectory()) return false;
  const trial = withSiteOptions(withPasteOptions(new Command()));
  try {
    const { operands, unknown } = trial
      .exitOverride()
      .configureOutput({ writeErr() {} })
      .parseOptions(withRedactLevel(args, trial));
    const exists = (file: string) => file === STANDARD_INPUT || fs.existsSync(file);
    return unknown.length === 0 && operands.every(exists);
  } catch {
    // Without the command, the real parse names the wrong option.
    return true;
  }
}

function addRequestCommand(program: Command): void {
  const forMaking = ['title', 'note', 'expires', 'maxUses', 'maxBytes'];
  program
    .command('request')
    .description('make a request link, through which anyone can send you a private paste')
    .argument('[title]', 'what you are asking for', title)
    .option('-t, --title <title>', 'the same as the argument', title)
    .option('--note <text>', 'more on what to send')
    .option('-e, --expires <time>', 'how long the link works; the default is 7d', expiry)
    .option(
      '--max-uses <count>',
      'how many pastes it takes; the default is 1',
      wholeNumber(1, MAX_REQUEST_USES),
    )
    .option(
      '--max-bytes <size>',
      "the largest paste that it takes; the default is the site's limit",
      size,
    )
    .addOption(new Option('--list', 'list your request links').conflicts([...forMaking, 'close']))
    .addOption(
      new Option('--close <link>', 'close a request link; what has arrived stays').conflicts(
        forMaking,
      ),
    )
    .option('--json', 'print JSON')
    .action(request);
}

export function addClientCommands(program: Command, args: string[]): void {
  withPasteOptions(program)
    .description(help.EVERYDAY)
    .usage('[options] [file...]\n       pastewell <command> [options]')
    .argument('[file...]')
    .addHelpText('after', help.MORE_HELP)
    .action(paste);

  program
    .command('get')
    .description('print a paste, decrypting it if the link has a key')
    .argument('<link>', 'a link or an id')
    .option(
      '-o, --output <path>',
      'write it to this file, or with a final / unpack it into this folder',
    )
    .option('-f, --force', 'replace files that are already in that folder')
    .option('--latest', 'get its newest version')
    .option('--follow', 'print a live paste as it grows, until it is sealed')
    .addOption(
      new Option('--lines <range>', 'print only these lines, such as 10-20').conflicts([
        'follow',
        'json',
      ]),
    )
    .addOption(
      new Option('--json', 'print its metadata as JSON, without opening it').conflicts([
        'output',
        'follow',
      ]),
    )
    .addHelpText('after', help.GET)
    .action(get);

  if (!pastesFileNamed('diff', args)) {
    program
      .command('diff')
      .description('print the changes between two pastes, as a patch for patch -p1')
      .argument('<from>', 'a link or an id')
      .argument('<to>', 'a link or an id')
      .addHelpText('after', help.DIFF)
      .action(async (from: string, to: string, options: SiteOptions) =>
        (await import('./diff')).diff(from, to, options),
      );
  }

  if (!pastesFileNamed('reads', args)) {
    program
      .command('reads')
      .description('show the views left of your view-limited paste, and when each was used')
      .argument('<link>', 'a link, an id or a delete link')
      .option(
        '--delete-token <token>',
        'its delete token, if it was made somewhere else',
        deleteToken,
      )
      .option('--json', 'print JSON')
      .action(reads);
  }

  program
    .command('delete')
    .description(
      'delete pastes made on this machine, or owned by your account, with all their versions',
    )
    .argument('<link...>', 'links, ids or delete links')
    .option(
      '--delete-token <token>',
      'its delete token, if it was made somewhere else',
      deleteToken,
    )
    .option('--only', 'delete only the version that the link names')
    .action(deletePastes);

  program
    .command('list')
    .description(
      "list your account's pastes, or those made on this machine if you are not logged in",
    )
    .option('-n, --limit <count>', 'how many to list', wholeNumber(1, 10_000), 50)
    .option('--local', 'list those made on this machine, even when logged in')
    .addOption(
      new Option(
        '--search <words...>',
        'find those with all these words, and show the line',
      ).conflicts(['local', 'ended']),
    )
    .addOption(
      new Option(
        '--request [link]',
        'list what arrived through this request link, or through any',
      ).conflicts(['local', 'ended']),
    )
    .option('--ended', 'list the view-limited pastes that are used up or expired')
    .option('--json', 'print a JSON array')
    .addHelpText('after', help.LIST)
    .action(list);

  if (!pastesFileNamed('request', args)) addRequestCommand(program);

  program
    .command('login')
    .description('log in to a site, and make it the default')
    .argument('[url]', 'the site')
    .option(
      '-u, --username <name>',
      'your username; the password is asked for, or read from standard input',
    )
    .addOption(
      new Option(
        '--with-token',
        'use an API token, which is asked for or read from standard input',
      ).conflicts('username'),
    )
    .action(login);

  program
    .command('logout')
    .description('log out, and revoke the API token that login made')
    .action(logout);

  for (const command of [program, ...program.commands]) withSiteOptions(command);
  if (!pastesFileNamed('completion', args)) addCompletionCommand(program);
}
