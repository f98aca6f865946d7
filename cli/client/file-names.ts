// Between the names of a paste's files and paths on this machine.
import path from 'node:path';
import { Failure } from '../failure';
import { printableLine } from './terminal';

/** With / between folders, on any system. */
export function nameWithin(folder: string, file: string): string {
  return path.relative(folder, file).split(path.sep).join('/');
}

/** macOS skips invisible characters in a name. Windows skips final dots and spaces, and has short names. */
export function isGitName(part: string): boolean {
  return /^(?:\.git|git~1)[. ]*(?::|$)/i.test(part.replace(/\p{Cf}/gu, ''));
}

/** Git runs the hooks, and the commands in the settings, that it finds there. */
export function refuseGitNames(names: string[], advice: string): void {
  const name = names.find((each) => each.split('/').some(isGitName));
  if (name === undefined) return;
  throw new Failure(
    `${printableLine(name)} is part of .git, where a file can make git run commands. ${advice}`,
  );
}
