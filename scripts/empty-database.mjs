// Making a database takes PGlite several seconds and 770 MB, so the build makes one and a first start
// unpacks it. It is not migrated, because a migration draws the installation's id.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';
import tar from 'tar-stream';

const [output] = process.argv.slice(2);
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'pastewell-build-'));
try {
  await (await PGlite.create(folder)).close();
  // An archive, since npm leaves empty folders out of a package and Postgres needs them.
  const archive = tar.pack();
  for (const relative of fs.readdirSync(folder, { recursive: true }).sort()) {
    const [file, name] = [path.join(folder, relative), relative.replaceAll(path.sep, '/')];
    if (fs.statSync(file).isDirectory()) archive.entry({ name, type: 'directory' });
    else archive.entry({ name }, fs.readFileSync(file));
  }
  archive.finalize();
  await pipeline(archive, createGzip(), fs.createWriteStream(output));
} finally {
  fs.rmSync(folder, { recursive: true });
}
