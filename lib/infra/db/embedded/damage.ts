import fs from 'node:fs';
import path from 'node:path';
import { StartupError } from '../../startup-error';

export const AFTER_DAMAGE =
  'Restore a backup into a new DATA_DIR, or stop the server and run `pastewell compact --salvage` ' +
  'to keep the rows that can still be read.';

/** Prisma's adapter drops Postgres's error code, so these are told by their words. */
const DAMAGE =
  /invalid page in block .*?relation \S+|could not (?:read blocks?|open file) .*?"base\/\S+|index \S+ (?:contains (?:unexpected zero|corrupted) page at block \d+|is not a btree)/;

/** An error that comes of a damaged file, as a sentence for the operator. Any other is unchanged. */
export function explainDamage(error: unknown): unknown {
  const [reason] = (error instanceof Error && DAMAGE.exec(error.message)) || [];
  if (!reason) return error;
  return new StartupError(
    `The database is damaged (${reason.replace(/[`:]+$/, '')}). ${AFTER_DAMAGE}`,
  );
}

export function cannotOpen(folder: string, reason: string): StartupError {
  return new StartupError(
    `The database in ${folder} cannot be opened (${reason}). Check that its disk is mounted and has ` +
      'room. If its files are damaged, restore a backup into a new DATA_DIR.',
  );
}

/** Without PG_VERSION, PGlite would make a new database over whatever is in the folder. */
export function requireWhole(folder: string): void {
  if (fs.readdirSync(folder).length === 0) {
    throw new StartupError(
      `The folder ${folder} is empty. Check that its disk is mounted. To start a new database, remove the folder.`,
    );
  }
  for (const name of ['PG_VERSION', 'global/pg_control']) {
    const stats = fs.statSync(path.join(folder, name), { throwIfNoEntry: false });
    if (!stats?.size) throw cannotOpen(folder, `${name} is ${stats ? 'empty' : 'missing'}`);
  }
}
