import fs from 'node:fs';
import path from 'node:path';

/** This code runs from lib/ under test and from dist/ when built, so the depth is not fixed. */
function packageRoot(folder: string): string {
  if (fs.existsSync(path.join(folder, 'package.json'))) return folder;
  if (path.dirname(folder) === folder) throw new Error('The package.json of Pastewell is missing.');
  return packageRoot(path.dirname(folder));
}

/** A file that ships with the app, wherever the process was started. Not for Next's bundles. */
export function installedFile(relative: string): string {
  return path.join(packageRoot(import.meta.dirname), relative);
}
