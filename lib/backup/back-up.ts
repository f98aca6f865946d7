// A page at a time, with no snapshot: the embedded database has one connection, which the site
// needs, and Citus has no snapshot across shards.
import type { BlobStore } from '@/lib/infra/blobs/blob-store';
import type { Chunks } from '@/lib/infra/async/byte-streams';
import type { Paste } from '@/lib/infra/db/database';
import { checkedStream, checksumOf } from '@/lib/pastes/body/body';
import { isUnsealed } from '@/lib/pastes/body/stream';
import { sealedForm } from '@/lib/pastes/live/seal';
import { isErased } from '@/lib/pastes/state';
import { ARCHIVED_TABLES, type TableName } from './archived-tables';
import type { Row } from './queries/archive';
import packageJson from '@/package.json';
import { type ArchiveWriter, writeArchive } from './archive-writer';
import * as format from './format';
import { checkCopy, isWanted, needsBody, type Stored, storesOf } from '@/lib/pastes/body/copies';
import type { BackupServices } from './services';

type Source = { store: BlobStore; bytes?: Uint8Array } | null;

async function findSource(services: BackupServices, paste: Stored): Promise<Source> {
  for (const store of storesOf(services)) {
    const { fault, bytes } = await checkCopy(store, paste);
    if (!fault) return { store, bytes };
  }
  return null;
}

/** A large body is read twice, since an entry that has been begun cannot be taken back. */
async function addBody(writer: ArchiveWriter, paste: Stored, source: Source): Promise<boolean> {
  const name = format.BODIES_FOLDER + paste.bodyKey;
  if (source?.bytes) {
    await writer.add(name, source.bytes.length, [source.bytes]);
    return true;
  }
  const file = await source?.store.open(paste.bodyKey);
  if (!file) return false;
  await writer
    .add(name, file.size, checkedStream(file.stream, paste))
    .finally(() => file.stream.destroy());
  return true;
}

/** A live paste is archived as if it had been sealed just now. Gives the columns that this changes. */
async function addSealedForm(services: BackupServices, writer: ArchiveWriter, paste: Paste) {
  const form = await sealedForm(services, paste).catch(() => null);
  if (!form) return null;
  const { packed, facts } = form;
  await writer.add(format.BODIES_FOLDER + paste.bodyKey, packed.length, [packed]);
  const { imageType: image_type, ...rest } = facts;
  const body = { body_key: paste.bodyKey, size: paste.size, body_crc32: checksumOf(packed) };
  return { ...rest, ...body, image_type, seal_at: null, stream: null };
}

/** Adds the bodies of a page of pastes, and returns its rows as they are to be archived. */
async function addBodies(services: BackupServices, writer: ArchiveWriter, page: Row[]) {
  const { db } = services;
  const rows = new Map(page.map((row) => [String(row.id), row]));
  let lost = 0;

  async function refresh(id: string) {
    const row = await db.exportPaste(id);
    if (row) rows.set(id, row);
    else rows.delete(id);
  }

  const pastes = new Map((await db.findPastes([...rows.keys()])).map((paste) => [paste.id, paste]));
  const stored: Stored[] = [];
  for (const [id, row] of rows) {
    const { version } = row;
    const paste = pastes.get(id);
    if (paste && isUnsealed(paste) && isWanted(paste)) {
      const sealed = await addSealedForm(services, writer, paste);
      if (sealed) rows.set(id, { ...row, ...sealed });
      else if ((await services.db.findPastes([id])).some(isWanted)) lost++;
      else await refresh(id);
    } else if (paste && needsBody(paste)) {
      if (row.seal_at) await refresh(id);
      stored.push(paste);
    }
    // A row that says it is active must never be archived without its body.
    else if (!paste || paste.version !== version || isErased(paste)) await refresh(id);
  }

  for (let at = 0; at < stored.length; at += format.BODIES_AT_ONCE) {
    const group = stored.slice(at, at + format.BODIES_AT_ONCE);
    const sources = await Promise.all(group.map((paste) => findSource(services, paste)));
    for (const [index, paste] of group.entries()) {
      if (await addBody(writer, paste, sources[index] ?? null)) continue;
      if ((await db.findPastes([paste.id])).some(needsBody)) lost++;
      else await refresh(paste.id);
    }
  }
  return { rows: [...rows.values()], lost };
}

async function* pagesOf({ db }: BackupServices, table: TableName) {
  let after: Row | null = null;
  for (;;) {
    const page: Row[] = await db.exportRows(table, after, format.ROWS_PER_ENTRY);
    if (page.length > 0) yield page;
    if (page.length < format.ROWS_PER_ENTRY) return;
    after = page.at(-1) ?? null;
  }
}

/** The whole installation as an archive. It is read no faster than the stream is. */
export function backUp(services: BackupServices): Chunks {
  return writeArchive(async (writer) => {
    const manifest: format.Manifest = {
      format: format.FORMAT,
      release: packageJson.version,
      migration: await services.db.lastMigration(),
      startedAt: new Date(services.now()).toISOString(),
      secretCheck: format.secretCheckOf(services.secret),
    };
    await writer.addText(format.MANIFEST_ENTRY, `${JSON.stringify(manifest)}\n`);

    let lostBodies = 0;
    for (const table of Object.keys(ARCHIVED_TABLES) as TableName[]) {
      let number = 0;
      for await (const page of pagesOf(services, table)) {
        const { rows, lost } =
          table === 'pastes' ? await addBodies(services, writer, page) : { rows: page, lost: 0 };
        lostBodies += lost;
        const lines = rows.map((row) => `${JSON.stringify(row)}\n`);
        await writer.addText(`rows/${table}/${++number}.jsonl`, lines.join(''));
      }
    }
    return { lostBodies };
  });
}
