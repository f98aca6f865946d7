import fs from 'node:fs';
import path from 'node:path';

export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return candidates.find((file) => fs.existsSync(file));
}

/** A developer's machine may lack something, and is told what is skipped. CI may not. */
export function available(what, present) {
  if (present) return true;
  if (process.env.CI) throw new Error(`CI needs ${what}, and it is missing.`);
  console.warn(`Skipping the tests that need ${what}.`);
  return false;
}
