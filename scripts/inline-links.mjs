import fs from 'node:fs';
import path from 'node:path';
import { root } from './run.mjs';

const under = (folder) => fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });

function linksIn(folder, scope = '') {
  return fs.readdirSync(path.join(folder, scope), { withFileTypes: true }).flatMap((entry) => {
    const name = path.posix.join(scope, entry.name);
    return entry.isSymbolicLink() ? [name] : linksIn(folder, name);
  });
}

/**
 * Next imports a package that it does not bundle as NAME-HASH, through a symbolic link that
 * `npm pack` drops. With the package's own name in its place, the build runs wherever it is put.
 */
export function inlineLinks() {
  const folder = path.join(root, '.next/node_modules');
  if (!fs.existsSync(folder)) return;
  const names = linksIn(folder).map((link) => [link, link.replace(/-[0-9a-f]+$/, '')]);
  for (const [link, name] of names) {
    const [linked, plain] = [path.join(folder, link), path.join(root, 'node_modules', name)];
    if (fs.existsSync(plain) && fs.realpathSync(linked) === fs.realpathSync(plain)) continue;
    throw new Error(`The build uses a nested copy of ${name}. Add that version to dependencies.`);
  }

  const server = path.join(root, '.next/server');
  for (const file of under(server).map((name) => path.join(server, name))) {
    if (!file.endsWith('.js') || !fs.statSync(file).isFile()) continue;
    const before = fs.readFileSync(file, 'utf8');
    const after = names.reduce((code, [link, name]) => code.replaceAll(link, name), before);
    if (after !== before) fs.writeFileSync(file, after);
  }
  fs.rmSync(folder, { recursive: true });
}
