// The command's definitions, as the plain data that each shell's script is written from.
import type { Command, Option } from 'commander';
import { CHARSETS } from '@/lib/shared/charsets/names';
import { LANGUAGES } from '@/lib/shared/languages/languages';
import { REDACTION_LEVELS } from '@/lib/shared/redaction/levels';
import { VISIBILITIES } from '../client/values';

/** What to offer for a value. An empty list is for one that only the user knows. */
export type Offer = 'files' | readonly string[];

export interface Flag {
  /** As they are typed, such as `-e` and `--expires`. */
  names: string[];
  summary: string;
  /** Left out if it takes none. An optional one is offered only after `=`. */
  value?: { offer: Offer; isOptional: boolean };
}

export interface Level {
  name: string;
  summary: string;
  flags: Flag[];
  operands: Offer;
}

export interface Outline extends Level {
  commands: Level[];
}

/** By the name that the help gives a value, as in `--visibility <who>`. */
const OFFERS: Record<string, Offer> = {
  file: 'files',
  folder: 'files',
  path: 'files',
  who: VISIBILITIES,
  what: REDACTION_LEVELS,
  time: ['10m', '1h', '1d', '7d', '30d', 'never'],
  language: LANGUAGES.map(({ id }) => id),
  encoding: CHARSETS,
};

/** A menu has one line for each. */
const summaryOf = (description: string) => description.split(/[;\n]/, 1)[0] ?? '';

function flagOf({ short, long, flags, description, required, optional, argChoices }: Option): Flag {
  const offer = argChoices ?? OFFERS[/[<[]=?(\w+)/.exec(flags)?.[1] ?? ''] ?? [];
  return {
    names: [short, long].filter((name) => name !== undefined),
    summary: summaryOf(description),
    value: required || optional ? { offer, isOptional: optional } : undefined,
  };
}

function levelOf(command: Command): Level {
  const [operand] = command.registeredArguments;
  return {
    name: command.name(),
    summary: summaryOf(command.description()),
    flags: command.createHelp().visibleOptions(command).map(flagOf),
    operands: operand?.argChoices ?? OFFERS[operand?.name() ?? ''] ?? [],
  };
}

export function outlineOf(program: Command): Outline {
  return {
    ...levelOf(program),
    commands: program.createHelp().visibleCommands(program).map(levelOf),
  };
}

/** One word, for bash or zsh. */
export const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
