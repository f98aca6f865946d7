// Postgres takes a page of zeros for an unused one, since a crash can leave such pages behind. So a
// page that a disk has zeroed passes its checksum, its rows seem never to have existed, and new rows
// are stored where the indexes expect the old. An unused page has no index entry that points to it.
import fs from 'node:fs';
import path from 'node:path';
import type { SqlSession } from '../migrate';

const PAGE = 8192;
/** A table or an index is stored in files of 1 GiB: `NAME`, `NAME.1` and so on. */
const PAGES_PER_FILE = 131_072;

// The layout is in Postgres's bufpage.h, itup.h and nbtree.h.
const [LOWER, UPPER, FIRST_ITEM, BTREE_FLAGS] = [12, 14, 24, PAGE - 4];
const [LEAF, DELETED] = [1, 4];
const [NOT_A_ROW_POINTER, IS_LIST, LIST_LENGTH] = [0x2000, 0x2000, 0x0fff];

const PRIMARY_KEYS = `
  SELECT pg_relation_filepath(indrelid) AS table, pg_relation_filepath(indexrelid) AS index
  FROM pg_index WHERE indisprimary AND indrelid >= 16384`;

/** The pages of a table that one page of its B-tree points to. */
function* targetsOf(page: Buffer): Iterable<number> {
  if ((page.readUInt16LE(BTREE_FLAGS) & (LEAF | DELETED)) !== LEAF) return;
  const blockAt = (at: number) => page.readUInt16LE(at) * 0x10000 + page.readUInt16LE(at + 2);
  for (let item = FIRST_ITEM; item < page.readUInt16LE(LOWER); item += 4) {
    const entry = page.readUInt16LE(item) & 0x7fff;
    const position = page.readUInt16LE(entry + 4);
    if (!(page.readUInt16LE(entry + 6) & NOT_A_ROW_POINTER)) yield blockAt(entry);
    else if (position & IS_LIST) {
      for (let at = 0; at < (position & LIST_LENGTH); at++)
        yield blockAt(entry + blockAt(entry) + 6 * at);
    }
  }
}

function filesOf(first: string): string[] {
  const files = [first];
  while (fs.existsSync(`${first}.${files.length}`)) files.push(`${first}.${files.length}`);
  return files;
}

function readTargets(files: string[]): Set<number> {
  const [targets, page] = [new Set<number>(), Buffer.alloc(PAGE)];
  for (const file of files) {
    const descriptor = fs.openSync(file, 'r');
    try {
      while (fs.readSync(descriptor, page) === PAGE) {
        for (const target of targetsOf(page)) targets.add(target);
      }
    } finally {
      fs.closeSync(descriptor);
    }
  }
  return targets;
}

export class ZeroedPages {
  private primaryKeys = new Map<string, string>();
  private lastRead = { version: '', targets: new Set<number>() };

  constructor(private readonly folder: string) {}

  /** Call it again after the schema has changed. */
  async findTables(session: SqlSession): Promise<void> {
    const { rows } = await session.query<{ table: string; index: string }>(PRIMARY_KEYS);
    this.primaryKeys = new Map(rows.map(({ table, index }) => [table, index]));
  }

  /** Spoils each zeroed page among bytes just read, so that Postgres reports it as invalid. */
  expose(file: string, position: number, bytes: Int8Array): void {
    for (let at = 0; at + PAGE <= bytes.length; at += PAGE) {
      const isBlank = bytes[at + UPPER] === 0 && bytes[at + UPPER + 1] === 0;
      if (isBlank && this.heldRows(file, (position + at) / PAGE)) bytes[at] = 1;
    }
  }

  /** This runs inside a query, so it reads the index from its files. */
  private heldRows(file: string, page: number): boolean {
    const [, table = '', part = 0] = /(base\/\d+\/\d+)(?:\.(\d+))?$/.exec(file) ?? [];
    const index = this.primaryKeys.get(table);
    if (!index) return false;
    try {
      const files = filesOf(path.join(this.folder, index));
      const version = files.map((name) => `${name} ${fs.statSync(name).mtimeMs}`).join();
      if (version !== this.lastRead.version)
        this.lastRead = { version, targets: readTargets(files) };
      return this.lastRead.targets.has(Number(part) * PAGES_PER_FILE + page);
    } catch {
      // The index is damaged too, so nothing shows that the page was unused.
      return true;
    }
  }
}
