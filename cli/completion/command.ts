import { Argument, type Command } from 'commander';
import { bashScript } from './bash';
import { fishScript } from './fish';
import { outlineOf } from './outline';
import { zshScript } from './zsh';

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

const SET_UP = `
To turn it on, add the line for your shell to its file:
  ~/.bashrc                    eval "$(pastewell completion bash)"
  ~/.zshrc, after compinit     source <(pastewell completion zsh)
  ~/.config/fish/config.fish   pastewell completion fish | source`;

export function addCompletionCommand(program: Command): void {
  program
    .command('completion')
    .description('print a script that makes Tab complete commands and options')
    .addArgument(new Argument('<shell>', 'your shell').choices(Object.keys(SCRIPTS)))
    .addHelpText('after', SET_UP)
    .action((shell: keyof typeof SCRIPTS) => console.log(SCRIPTS[shell](outlineOf(program))));
}
