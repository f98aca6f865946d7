// Values are checked here, before a pipe has been read and cannot be read again.
import fs from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { EXPECTED_CHARSET, findCharset } from '@/lib/shared/charsets/names';
import { parseExpiry } from '@/lib/shared/units/duration';
import { titleOfFile } from '@/lib/shared/paste/file-title';
import { MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';
import { Failure } from '../failure';
import { deletePastes } from './delete';
import { get } from './get';
import { STANDARD_INPUT } from './inputs';
import { parseLink } from './link';
import { list } from './list';
import { login, logout } from './login';
import { paste } from './paste';
import { redactOption, withRedactLevel } from './redact-flag';
import type { SiteOptions } from './site';

const EVERYDAY = `Paste standard input, or each file or folder, and print the link.

Everyday use:
  pastewell notes.txt                  paste a file
  make 2>&1 | pastewell -e 1h          paste a command's output for an hour
  make 2>&1 | pastewell --follow       share it as it runs
  pastewell --encrypt --burn key.txt   send a secret that can be read once
  pastewell --redact app.log           mask credentials and personal data first
  pastewell repro/                     paste a folder under one link
  pastewell --revise LINK notes.txt    save a new version of a paste
  pastewell get 'LINK'                 print a paste
  pastewell get 'LINK' -o repro/       unpack its files into a folder
  pastewell diff LINK LINK             print the changes as a patch
  pastewell list                       list your pastes
  pastewell delete LINK                delete a paste
  pastewell login URL                  choose a site, and use your account there`;

const MORE_HELP = `
Environment:
  PASTEWELL_URL       the site to use, instead of the one you last logged in to
  PASTEWELL_TOKEN     an API token for that site, instead of a login
  PASTEWELL_PASSWORD  a paste's password, so that you are not asked for it

Exit codes:
  0  success
  1  any other error
  2  the command or an option is wrong
  3  the paste does not exist, or is gone
  4  not allowed
  5  a temporary error: try again later
  6  not pasted, because the text seems to hold a credential`;

function checked(problemWith: (text: string) => string | false) {
  return (text: string) => {
    const problem = problemWith(text);
    if (problem) throw new InvalidArgumentError(problem.replace(/^e/, 'E'));
    return text;
  };
}

const expiry = checked((text) => {
  const parsed = parseExpiry(text);
  return 'problem' in parsed && parsed.problem;
});
const title = checked(
  (text) =>
    titleOfFile(text) !== text && `Expected one line of up to ${MAX_TITLE_CHARACTERS} characters.`,
);
const visibility = (text: string) =>
  checked(
    (word) =>
      !/^(?:public|unlisted|private)$/.test(word) && 'Expected public, unlisted or private.',
  )(text.toLowerCase());
const charset = (label: string) =>
  checked((name) => !name && EXPECTED_CHARSET)(findCharset(label) ?? '');
const deleteToken = checked((text) => !/^[!-~]+$/.test(text) && 'Expected the whole delete token.');

function wholeNumber(min: number, max: number) {
  return (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a number from ${min} to ${max}.`);
  };
}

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

function withPasteOptions(command: Command): Command {
  return command
    .option(
      '-e, --expires <time>',
      'how long to keep it: 10m, 1h, 7d, 30d or never, for example',
      expiry,
    )
    .option(
      '-v, --visibility <who>',
      'unlisted (anyone with the link), public, or private (only you)',
      visibility,
    )
    .option('-t, --title <title>', 'a title; the default is the name of the file or folder', title)
    .option('-s, --syntax <language>', 'a language or extension; the default is to detect it')
    .option('--charset <name>', "the text's encoding; the default is to detect it", charset)
    .option('-b, --burn', 'burn after reading: it can be read only once')
    .option('-p, --password', 'ask for a password that readers will need')
    .option('-E, --encrypt', 'encrypt it on this machine; the key is only in the link')
    .option('--fork-of <link>', 'the paste that it is based on', (link) => parseLink(link).id)
    .addOption(
      new Option('--follow', 'share the input as it comes, and pass it through').conflicts([
        'burn',
        'encrypt',
        'bundle',
        'revise',
        'raw',
      ]),
    )
    .option('--bundle', 'make one paste of all the files and folders')
    .addOption(
      new Option('--revise <link>', 'save it as a new version of this paste')
        .argParser((link) => parseLink(link) && link)
        .conflicts('forkOf'),
    )
    .option('--delete-token <token>', 'with --revise, for a paste made somewhere else', deleteToken)
    .addOption(redactOption())
    .option('--allow-secrets', 'paste it even if it seems to hold a credential')
    .addOption(new Option('--raw', 'print the raw link instead of the page link').conflicts('json'))
    .option('--json', 'print the links, expiry and delete token, as a line of JSON');
}

/** `pastewell diff` pasted a file of that name before there was such a command, and still does. */
function pastesFileNamedDiff(args: string[]): boolean {
  if (!args.includes('diff') || !fs.existsSync('diff') || fs.statSync('diff').isDirectory())
    return false;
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

export function addClientCommands(program: Command): void {
  withPasteOptions(program)
    .description(EVERYDAY)
    .usage('[options] [file...]\n       pastewell <command> [options]')
    .argument('[file...]')
    .addHelpText('after', MORE_HELP)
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
      new Option('--json', 'print its metadata as JSON, without opening it').conflicts([
        'output',
        'follow',
      ]),
    )
    .action(get);

  if (!pastesFileNamedDiff(process.argv.slice(2))) {
    program
      .command('diff')
      .description('print the changes between two pastes, as a patch for patch -p1')
      .argument('<from>', 'a link or an id')
      .argument('<to>', 'a link or an id')
      .action(async (from: string, to: string, options: SiteOptions) =>
        (await import('./diff')).diff(from, to, options),
      );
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
    .option('--json', 'print a JSON array')
    .action(list);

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
}
