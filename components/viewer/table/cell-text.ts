import { drawPieces } from '../lines/draw-pieces';
import { type Arrangement, cellAt, columnLetters, type Table } from './table';

/** Control characters become marks, as in the source. */
export const marked = (text: string) => drawPieces({ text, offset: 0 });

export const cut = (text: string, most: number) =>
  text.length > most ? `${text.slice(0, most)}…` : text;

export function columnName(table: Table, { hasHeader }: Arrangement, column: number): string {
  const name = hasHeader ? cellAt(table, 0, column) : '';
  return name.trim() === '' ? columnLetters(column) : name;
}

/** It stays with its row through sorting and filtering. */
export const rowNumber = ({ hasHeader }: Arrangement, row: number) => (hasHeader ? row : row + 1);
