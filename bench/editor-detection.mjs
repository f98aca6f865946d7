// Cost and accuracy of language detection, on whatever real files are under the given folders.
// A file's extension is taken as the right answer, and the detector is not told it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';

const FILES_PER_LANGUAGE = 150;
// prettier-ignore
const EXTENSIONS = {
  c: 'c', cmake: 'cmake', cpp: 'cpp cc hpp tcc', css: 'css', go: 'go', html: 'html', java: 'java',
  javascript: 'js mjs cjs', json: 'json', markdown: 'md', perl: 'pm', php: 'php', python: 'py',
  ruby: 'rb', rust: 'rs', shellscript: 'sh', sql: 'sql', systemd: 'service', toml: 'toml',
  typescript: 'ts', csv: 'csv', xml: 'xml', yaml: 'yaml yml',
};
const PROSE = /^(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS)(?:\.txt)?$/;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    // Another seed draws another sample.
    seed: { type: 'string', default: '1' },
    detector: { type: 'string', default: 'lib/shared/languages/detect-language.ts' },
    misses: { type: 'boolean', default: false },
  },
});

const { outputFiles } = await build({
  entryPoints: [values.detector],
  bundle: true,
  format: 'esm',
  write: false,
});
const source = Buffer.from(outputFiles[0].contents).toString('base64');
const { detectLanguage } = await import(`data:text/javascript;base64,${source}`);

function* filesUnder(folder) {
  let entries = [];
  try {
    entries = fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // Missing, or not ours to read.
  }
  for (const entry of entries) {
    if (entry.isDirectory()) yield* filesUnder(path.join(folder, entry.name));
    else if (entry.isFile()) yield path.join(folder, entry.name);
  }
}

const languageOfExtension = new Map(
  Object.entries(EXTENSIONS).flatMap(([id, all]) => all.split(' ').map((one) => [`.${one}`, id])),
);
const byLanguage = new Map();
for (const folder of positionals.length > 0 ? positionals : ['node_modules']) {
  for (const file of filesUnder(folder)) {
    const language = PROSE.test(path.basename(file))
      ? 'text'
      : languageOfExtension.get(path.extname(file));
    if (!language) continue;
    if (!byLanguage.has(language)) byLanguage.set(language, []);
    const draw = createHash('md5')
      .update(values.seed + file)
      .digest()
      .readUInt32BE();
    byLanguage.get(language).push({ file, draw });
  }
}

/** The median of three runs, which leaves out a pause that another program caused. */
function microseconds(text) {
  const runs = Array.from({ length: 3 }, () => {
    const start = performance.now();
    detectLanguage(text);
    return performance.now() - start;
  });
  return Math.round(1000 * runs.sort((a, b) => a - b)[1]);
}

const costs = [];
const table = {};
const total = { files: 0, right: 0, plain: 0, wrong: 0 };
for (const [language, files] of byLanguage) {
  const row = (table[language] = { files: 0, right: 0, plain: 0, wrong: 0 });
  for (const { file } of files.sort((a, b) => a.draw - b.draw)) {
    if (row.files === FILES_PER_LANGUAGE) break;
    if (fs.statSync(file).size < 200) continue;
    const text = fs.readFileSync(file, 'utf8');
    const found = detectLanguage(text);
    const verdict = found === language ? 'right' : found === 'text' ? 'plain' : 'wrong';
    for (const counts of [row, total]) for (const name of ['files', verdict]) counts[name]++;
    if (values.misses && verdict !== 'right') console.log(language, found, file);
    costs.push(microseconds(text));
  }
}
console.table({ ...table, all: total });

costs.sort((a, b) => a - b);
const at = (share) => costs[Math.floor(share * (costs.length - 1))];
console.log(`Microseconds a file: median ${at(0.5)}, 99th percentile ${at(0.99)}, most ${at(1)}`);

// prettier-ignore
const AWKWARD = [' ', '\n', '[', '[ \n', '#\n', '--- \n', 'a', 'a, ', 'a: ', '<a', 'if (_', 'import ', 'public a ', 'def a()', '$a function a(', '[](.'];
const worst = AWKWARD.flatMap((piece) => [
  piece.repeat(5000),
  `${piece.repeat(160).slice(0, 159)}\n`.repeat(40),
]);
console.log(`Microseconds for the worst repetitive input: ${Math.max(...worst.map(microseconds))}`);
