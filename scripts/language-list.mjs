import fs from 'node:fs';
import path from 'node:path';
import { bundledLanguagesInfo } from 'shiki/langs';
import { root } from './run.mjs';

/** Copies the names out of shiki, so that code can list languages without bundling grammars. */
export function writeLanguageList() {
  const file = path.join(root, 'lib/shared/generated/languages.json');
  const list = bundledLanguagesInfo.map(({ id, name, aliases = [] }) => ({ id, name, aliases }));
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, JSON.stringify(list));
}
