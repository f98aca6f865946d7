import { Readable, type Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { extract } from 'tar-stream';
import { z } from 'zod';
import { BODY_KEY } from '@/lib/infra/blobs/blob-store';
import { isArchivedTable, type TableName } from './archived-tables';
import { COLUMN_NAME, type Row } from './queries/archive';
import * as format from './format';
import { knownMigrations, upgraded } from './upgrades';

type Bytes = AsyncIterable<Uint8Array>;

export interface Visitor {
  rows?(table: TableName, rows: Row[]): Promise<void> | void;
  /** Reads `chunks` to their end. */
  body?(key: string, size: number, chunks: Bytes): Promise<void>;
}

export interface Contents extends format.End {
  manifest: format.Manifest;
  pastes: number;
  accounts: number;
  bodies: number;
}

const rowSchema = z.record(z.string().regex(COLUMN_NAME), z.unknown());

const damaged = (how: string) =>
  format.refusal(`The archive is damaged: ${how}. Use another copy.`);
const notOurs = () =>
  format.refusal(
    'This is not a Pastewell backup. If it was compressed or encrypted afterwards, undo that first.',
  );
const tooNew = (release: string) =>
  format.refusal(`The archive is from a newer Pastewell. Use release ${release}, or a later one.`);

function parse<Schema extends z.ZodType>(schema: Schema, text: string): z.infer<Schema> {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw damaged('one of its entries cannot be parsed');
  }
}

async function textOf(size: number, chunks: Bytes): Promise<string> {
  if (size > format.MAX_TEXT_ENTRY_BYTES) throw damaged('one of its entries is too large');
  return (await buffer(chunks)).toString();
}

function parseManifest(text: string): format.Manifest {
  const origin = parse(format.originSchema, text);
  if (origin.format > format.FORMAT) throw tooNew(origin.release);
  const manifest = parse(format.manifestSchema, text);
  if (!knownMigrations().includes(manifest.migration)) throw tooNew(origin.release);
  return manifest;
}

/** A fault of the source is thrown as it is, and anything that tar makes of the bytes as damage. */
async function* entriesOf(source: Bytes) {
  const tar = extract();
  let fault: Error | null = null;
  let begun = false;

  async function* watched() {
    try {
      yield* source;
    } catch (error) {
      throw (fault = error as Error);
    }
  }
  async function* guarded<T>(items: AsyncIterable<T>) {
    try {
      yield* items;
    } catch {
      throw fault ?? (begun ? damaged('it is truncated, or is not a valid tar file') : notOurs());
    }
  }

  const input = Readable.from(watched(), { objectMode: false });
  const piped = pipeline(input, tar as unknown as Writable).catch(() => {});
  try {
    for await (const entry of guarded(tar)) {
      begun = true;
      yield { ...entry.header, bytes: guarded(entry as Bytes) };
    }
  } finally {
    input.destroy();
    await piped;
  }
}

/** Only at its end is an archive known to be whole, so read it once before acting on it. */
export async function readArchive(source: Bytes, visitor: Visitor = {}): Promise<Contents> {
  const digest = new format.ArchiveDigest();
  const counts = { pastes: 0, accounts: 0, bodies: 0 };
  let manifest: format.Manifest | undefined;
  let end: format.End | undefined;

  async function takeRows(archivedTable: string, text: string, archivedAt: string) {
    const lines = text.split('\n').filter((line) => line !== '');
    const page = { table: archivedTable, rows: lines.map((line) => parse(rowSchema, line)) };
    const { table, rows } = upgraded(page, archivedAt);
    if (rows.length === 0) return;
    if (!isArchivedTable(table)) throw damaged('it contains an unknown table');
    if (table === 'pastes') counts.pastes += rows.length;
    if (table === 'users') counts.accounts += rows.length;
    await visitor.rows?.(table, rows);
  }

  async function takeBody(key: string, size: number, chunks: Bytes) {
    counts.bodies++;
    if (visitor.body) return visitor.body(key, size, chunks);
    for await (const _chunk of chunks);
  }

  for await (const { name, size, type, bytes } of entriesOf(source)) {
    if (!manifest && name !== format.MANIFEST_ENTRY) throw notOurs();
    if (end || type !== 'file') throw damaged('it contains an unexpected entry');
    if (name === format.END_ENTRY) {
      end = parse(format.endSchema, await textOf(size, bytes));
      if (end.sha256 !== digest.finish(end)) throw damaged('its checksum does not match');
      continue;
    }
    const chunks = digest.entry(name, size, bytes);
    const table = format.ROWS_ENTRY.exec(name)?.[1];
    const key = name.startsWith(format.BODIES_FOLDER) && name.slice(format.BODIES_FOLDER.length);

    if (!manifest) manifest = parseManifest(await textOf(size, chunks));
    else if (table) await takeRows(table, await textOf(size, chunks), manifest.migration);
    else if (key && BODY_KEY.test(key)) await takeBody(key, size, chunks);
    else throw damaged('it contains an unexpected entry');
  }

  if (!manifest) throw notOurs();
  if (!end) throw damaged('it is truncated');
  return { ...end, ...counts, manifest };
}
