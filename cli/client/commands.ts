// Values are checked here, before a pipe has been read and cannot be read again.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { EXPECTED_CHARSET, findCharset } from '@/lib/shared/charsets/names';
import { parseExpiry } from '@/lib/shared/units/duration';
import { titleOfFile } from '@/lib/shared/paste/file-title';
import { MAX_TITLE_CHARACTERS } from '@/lib/shared/limits';
import { Failure } from '../failure';
import { deletePastes } from './delete';
import { get } from './get';
import { parseLink } from './link';
import { list } from './list';
import { login, logout } from './login';
import { paste } from './paste';

const MORE_HELP = `
Examples:
  make 2>&1 | pastewell --expires 1h
  pastewell --encrypt --burn id.txt
  pastewell get 'https://paste.example.com/ID#key=KEY' -o id.txt

Environment:
  PASTEWELL_URL       the server, in place of that of the last login
  PASTEWELL_TOKEN     an API token for that server, in place of a login
  PASTEWELL_PASSWORD  a paste's password, in place of the prompt

Exit codes:
  0 done         2 wrong usage    4 not allowed   6 stopped at a credential
  1 other fault  3 no such paste  5 try later`;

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
const deleteToken = checked((text) => !/^[!-~]+$/.test(text) && 'Expected the whole of a token.');

function wholeNumber(min: number, max: number) {
  return (text: string) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a number from ${min} to ${max}.`);
  };
}

/** These may come before a command's name or after it. */
function withSiteOptions(command: Command): Command {
  const retries = new Option('--retries <count>', 'how often to try again after a temporary error');
  return command
    .option('--server <url>', 'the site to use')
    .addOption(retries.argParser(wholeNumber(0, 100)).default(4))
    .hook('preSubcommand', (parent, child) => {
      for (const [name, value] of Object.entries(parent.opts())) {
        if (parent.getOptionValueSource(name) !== 'cli') continue;
        if (!['server', 'retries', 'json'].includes(name)) {
          const word = child.name();
          throw new Failure(
            `${word} is a command, and takes no paste options. For a file of that name, say ./${word}`,
            'usage',
          );
        }
        child.setOptionValue(name, value);
      }
    });
}

export function addClientCommands(program: Command): void {
  program
    .description('Paste standard input, or each file, and print the link.')
    .usage('[options] [file...]\n       pastewell <command> [options]')
    .argument('[file...]')
    .option('-e, --expires <time>', 'such as 10m, 1h, 7d, 1mo or never', expiry)
    .option(
      '-v, --visibility <who>',
      'unlisted (anyone with the link), public or private',
      visibility,
    )
    .option('-t, --title <title>', "the default is the file's name", title)
    .option('-s, --syntax <language>', 'a language or extension; the default is to detect it')
    .option('--charset <name>', "the text's encoding; the default is to detect it", charset)
    .option('-b, --burn', 'let it be read only once')
    .option('-p, --password', 'ask for a password that readers will need')
    .option('-E, --encrypt', 'encrypt it here, with a key that is only in the link')
    .option('--fork-of <link>', 'the paste that it is based on', (link) => parseLink(link).id)
    .option('--allow-secrets', 'do not stop at what looks like a credential')
    .addOption(
      new Option('--raw', 'print the link to the bytes, not to the page').conflicts('json'),
    )
    .option('--json', 'print the links, expiry and delete token, as a line of JSON')
    .addHelpText('after', MORE_HELP)
    .action(paste);

  program
    .command('get')
    .description('print a paste, decrypting it if the link has a key')
    .argument('<link>', 'a link or an id')
    .option('-o, --output <file>', 'write it to this file')
    .addOption(new Option('--json', 'print its metadata, and leave it unread').conflicts('output'))
    .action(get);

  program
    .command('delete')
    .description('delete pastes made from here, or owned by your account')
    .argument('<link...>', 'links or ids')
    .option('--delete-token <token>', 'for a paste made elsewhere', deleteToken)
    .action(deletePastes);

  program
    .command('list')
    .description("list your account's pastes, or with no login those made from here")
    .option('-n, --limit <count>', 'the most to list', wholeNumber(1, 10_000), 50)
    .option('--local', 'those made from here, even when logged in')
    .option('--json', 'print a JSON array')
    .action(list);

  program
    .command('login')
    .description('log in to a site, and make it the default')
    .argument('[url]', 'the site')
    .option('-u, --username <name>', 'the password is asked for, or read from standard input')
    .addOption(
      new Option('--with-token', 'give an API token in the same way').conflicts('username'),
    )
    .action(login);

  program
    .command('logout')
    .description('forget the login, and revoke the token that it made')
    .action(logout);

  for (const command of [program, ...program.commands]) withSiteOptions(command);
}
