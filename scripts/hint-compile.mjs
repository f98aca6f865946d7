import fs from 'node:fs';
import path from 'node:path';
import { root } from './run.mjs';

const HINT = '//# allFunctionsCalledOnLoad\n';

/**
 * Starting React and Next is a page's longest task, and half of it is compiling their functions as
 * they are first called. With this comment, Chromium compiles them on another thread as they arrive.
 */
export function hintCompile() {
  const built = (name) => path.join(root, '.next', name);
  const { rootMainFiles } = JSON.parse(fs.readFileSync(built('build-manifest.json'), 'utf8'));
  for (const file of rootMainFiles.map(built)) {
    const code = fs.readFileSync(file, 'utf8');
    if (!code.startsWith(HINT)) fs.writeFileSync(file, HINT + code);
  }
}
