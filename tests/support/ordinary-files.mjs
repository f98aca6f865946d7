import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '../..');
const KINDS = {
  lock: /(?:\.lock|lock\.json|lock\.yaml|shrinkwrap\.json)$/,
  log: /(?:\.log|(?:changelog|history|changes)(?:\.\w+)?)$/i,
  config: /(?:\.(?:json|ya?ml|toml|ini|conf|xml|gyp)|\/\.\w+(?:rc|config|ignore))$/,
  prose: /\.(?:md|txt)$/,
  source: /\.(?:[cm]?[jt]sx?|css|html|sh|ps1|py|c|cc|h|rs|sql|map)$/,
};
/** Source would otherwise crowd out the rest. It fills whatever these leave. */
const SHARES = { lock: 0.05, log: 0.05, config: 0.2, prose: 0.1, source: 1 };

function filesUnder(folder) {
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return entry.name.startsWith('.') ? [] : filesUnder(name);
    return entry.isFile() ? [name] : [];
  });
}

/** A seeded choice among the installed dependencies, with no two alike. */
export function ordinaryFiles({ count, seed, minBytes = 1, maxBytes }) {
  const hash = (data) => createHash('sha1').update(data).digest('hex');
  const candidates = ['package-lock.json', ...filesUnder('node_modules')]
    .map((name) => ({ name, kind: Object.keys(KINDS).find((kind) => KINDS[kind].test(name)) }))
    .filter(({ kind }) => kind)
    .map((file) => ({ ...file, order: hash(`${seed} ${file.name}`) }))
    .sort((a, b) => (a.order < b.order ? -1 : 1));

  const chosen = new Map();
  for (const [kind, share] of Object.entries(SHARES)) {
    const enough = Math.min(count, chosen.size + count * share);
    for (const { name } of candidates.filter((file) => file.kind === kind)) {
      if (chosen.size >= enough) break;
      const file = path.join(root, name);
      if (fs.statSync(file).size < minBytes) continue;
      const bytes = fs.readFileSync(file).subarray(0, maxBytes);
      chosen.set(hash(bytes), { name, kind, bytes });
    }
  }
  return [...chosen.values()];
}
