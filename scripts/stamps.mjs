import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { root } from './run.mjs';

const NOT_AN_INPUT = /\.test\.ts$|[\\/]generated[\\/]/;

function filesUnder(input) {
  const full = path.join(root, input);
  if (!fs.existsSync(full)) return [];
  if (fs.statSync(full).isFile()) return [input];
  return fs
    .readdirSync(full)
    .sort()
    .flatMap((name) => filesUnder(path.join(input, name)))
    .filter((file) => !NOT_AN_INPUT.test(file));
}

/** Contents are compared, not times, since a checkout or a copy changes every time. */
function fingerprint(inputs) {
  const hash = createHash('sha256').update(`${process.platform} ${process.arch}`);
  for (const file of inputs.flatMap(filesUnder)) {
    hash.update(`\0${file}\0`).update(fs.readFileSync(path.join(root, file)));
  }
  return hash.digest('hex');
}

/** Runs `step` unless it last finished with the same inputs and its outputs are still there. */
export async function whenStale({ stamp, inputs, outputs }, step) {
  const stampFile = path.join(root, stamp);
  const current = fingerprint(inputs);
  const present = [stamp, ...outputs].every((file) => fs.existsSync(path.join(root, file)));
  if (present && fs.readFileSync(stampFile, 'utf8') === current) return;

  fs.rmSync(stampFile, { force: true });
  await step();
  fs.mkdirSync(path.dirname(stampFile), { recursive: true });
  fs.writeFileSync(stampFile, current);
}
