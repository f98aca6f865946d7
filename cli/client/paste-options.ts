import { type Command, Option } from 'commander';
import { MAX_VIEWS } from '@/lib/shared/limits';
import { parseLink } from './link';
import { redactOption } from './redact-flag';
import { charset, deleteToken, expiry, title, visibility, wholeNumber } from './values';

/** What a request link takes is always a private paste of its owner's. */
const NOT_FOR_SENDERS = [
  ...['visibility', 'burn', 'maxViews', 'password', 'encrypt'],
  ...['forkOf', 'follow', 'revise', 'raw'],
];

export function withPasteOptions(command: Command): Command {
  return command
    .option(
      '-e, --expires <time>',
      'how long to keep it: 10m, 1h, 7d, 30d or never, for example',
      expiry,
    )
    .option(
      '-v, --visibility <who>',
      'unlisted (anyone with the link), public, members (any account with the link), or private (only you)',
      visibility,
    )
    .option('-t, --title <title>', 'a title; the default is the name of the file or folder', title)
    .option('-s, --syntax <language>', 'a language or extension; the default is to detect it')
    .option('--charset <encoding>', "the text's encoding; the default is to detect it", charset)
    .addOption(
      new Option('--max-views <count>', 'erase it once it has been read this many times')
        .argParser(wholeNumber(1, MAX_VIEWS))
        .conflicts(['follow', 'revise']),
    )
    .option('-b, --burn', 'burn after reading: the same as --max-views 1')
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
    .addOption(
      new Option(
        '--to <link>',
        'send it all as one paste to a request link, with no login',
      ).conflicts(NOT_FOR_SENDERS),
    )
    .addOption(redactOption())
    .option('--allow-secrets', 'paste it even if it seems to hold a credential')
    .addOption(new Option('--raw', 'print the raw link instead of the page link').conflicts('json'))
    .option('--json', 'print the links, expiry and delete token, as a line of JSON');
}
