import type { Flag, Level, Offer, Outline } from './outline';

const quoted = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;

const offering = (offer: Offer) =>
  offer === 'files' ? ['-F'] : ['-f', '-a', quoted(offer.join(' '))];

function flagWords({ names, summary, value }: Flag): string[] {
  return [
    ...names.map((name) => (name.startsWith('--') ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`)),
    ...(value ? [...(value.isOptional ? [] : ['-r']), ...offering(value.offer)] : []),
    `-d ${quoted(summary)}`,
  ];
}

const rule = (condition: string, words: string[]) =>
  ['complete -c pastewell -n', quoted(condition), ...words].join(' ');

function rulesOf({ flags, operands }: Level, condition: string): string[] {
  return [offering(operands), ...flags.map(flagWords)].map((words) => rule(condition, words));
}

export function fishScript(program: Outline): string {
  const seen = (names: string) => `__fish_seen_subcommand_from ${names}`;
  const atTop = `not ${seen(program.commands.map(({ name }) => name).join(' '))}`;
  return [
    'complete -c pastewell -e',
    ...rulesOf(program, atTop),
    ...program.commands.flatMap((command) => [
      rule(atTop, ['-a', command.name, '-d', quoted(command.summary)]),
      ...rulesOf(command, seen(command.name)),
    ]),
  ].join('\n');
}
