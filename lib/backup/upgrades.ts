// How rows from an older schema reach this one.
import { migrationNames } from '@/lib/infra/db/migrate';
import type { Row } from './queries/archive';
import { installedFile } from '@/lib/infra/installed-file';

export interface Page {
  table: string;
  rows: Row[];
}

export type Upgrades = Record<string, (page: Page) => Page>;

/**
 * By the name of a migration, what it did to the rows that were there. One that only adds a table,
 * or a column with a default, needs no step. For a table that was dropped, return no rows.
 */
export const UPGRADES: Upgrades = {};

export const knownMigrations = () => migrationNames(installedFile('prisma/migrations'));

export function upgraded(page: Page, archivedAt: string, upgrades = UPGRADES): Page {
  return Object.keys(upgrades)
    .filter((migration) => migration > archivedAt)
    .sort()
    .reduce((older, migration) => upgrades[migration]?.(older) ?? older, page);
}
