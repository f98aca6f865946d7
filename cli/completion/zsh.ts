import { type Flag, type Level, type Offer, type Outline, quoted } from './outline';

const action = (offer: Offer) => (offer === 'files' ? '_files' : `(${offer.join(' ')})`);

function specsOf({ names, summary, value }: Flag): string[] {
  const described = `[${summary.replace(/[[\]\\:]/g, '\\$&')}]`;
  return names.map((name) => {
    if (!value) return `${name}${described}`;
    const joined = value.isOptional ? '=-' : name.startsWith('--') ? '=' : '+';
    return `${name}${joined}${described}${value.isOptional ? '::' : ':'}value:${action(value.offer)}`;
  });
}

const list = (words: string[], indent: string) =>
  `(${words.map((word) => `\n${indent}  ${quoted(word)}`).join('')}\n${indent})`;

const specList = ({ flags, operands }: Level, indent: string) =>
  list([...flags.flatMap(specsOf), `*:argument:${action(operands)}`], indent);

/** It can be sourced, or saved as `_pastewell` in a folder on `fpath`. */
export function zshScript(program: Outline): string {
  const commands = program.commands.map(({ name, summary }) => `${name}:${summary}`);
  const cases = program.commands.map(
    (command) => `${command.name}) specs=${specList(command, '        ')} ;;`,
  );
  return `#compdef pastewell
_pastewell() {
  local curcontext=$curcontext state state_descr line
  local -A opt_args
  local -a subcommands flags specs
  subcommands=${list(commands, '  ')}
  flags=${list(program.flags.flatMap(specsOf), '  ')}
  _arguments -C -s -S $flags '(-)1: :->first' '(-)*:: :->rest' && return
  case $state in
    first) _alternative 'commands:command: _describe command subcommands' 'files:file:_files' ;;
    rest)
      case $words[1] in
        ${cases.join('\n        ')}
        *) specs=($flags '*:file:_files') ;;
      esac
      _arguments -s -S $specs ;;
  esac
}
if [[ $funcstack[1] == _pastewell ]]; then _pastewell "$@"; else compdef _pastewell pastewell; fi`;
}
