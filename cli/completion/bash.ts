import { type Level, type Offer, type Outline, quoted } from './outline';

const offering = (offer: Offer) =>
  offer === 'files' ? 'files=1' : `words=${quoted(offer.join(' '))}`;

/** The cases for one command. `$option` is the option before the cursor, with any `=` after it. */
function casesOf({ flags, operands }: Level, command: string): string[] {
  const values = flags.flatMap(({ names, value }) => {
    if (!value) return [];
    const typed = names.flatMap((name) => (value.isOptional ? [`${name}=`] : [name, `${name}=`]));
    const patterns = typed.map((option) => `${command}:${option}:*`);
    return `${patterns.join(' | ')}) ${offering(value.offer)} ;;`;
  });
  return [
    ...values,
    `${command}:*:-*) ${offering(flags.flatMap(({ names }) => names))} ;;`,
    `${command}:*) ${offering(operands)}${command === '' ? '; words=$commands' : ''} ;;`,
  ];
}

/** It also runs on bash 3.2, which macOS has. */
export function bashScript(program: Outline): string {
  const names = program.commands.map(({ name }) => name);
  const takingValues = program.flags.flatMap(({ names, value }) =>
    value && !value.isOptional ? names : [],
  );
  const cases = [casesOf(program, ''), ...program.commands.map((each) => casesOf(each, each.name))];
  return `_pastewell() {
  local current=\${COMP_WORDS[COMP_CWORD]} option=\${COMP_WORDS[COMP_CWORD - 1]}
  local commands=${quoted(names.join(' '))} command= words= files= at file
  # Bash makes a word of the = in --name=value.
  if [[ $current == = ]]; then
    option=$option= current=
  elif [[ $option == = ]]; then
    option=\${COMP_WORDS[COMP_CWORD - 2]}=
  fi
  for ((at = 1; at < COMP_CWORD; at++)); do
    case \${COMP_WORDS[at]} in
      ${takingValues.join(' | ')}) [[ \${COMP_WORDS[at + 1]} == = ]] || ((++at)) ;;
      =) ((++at)) ;;
      ${names.join(' | ')}) command=\${COMP_WORDS[at]}; break ;;
    esac
  done
  case $command:\${option//:/}:$current in
    ${cases.flat().join('\n    ')}
  esac

  COMPREPLY=($(compgen -W "$words" -- "$current"))
  # With no matches, bash completes file names by itself.
  if [[ ! $files ]]; then
    compopt +o default 2>/dev/null
  elif ((\${#COMPREPLY[@]} > 0)); then
    compopt -o filenames 2>/dev/null
    while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$current")
  fi
  return 0
}
complete -o default -F _pastewell pastewell`;
}
