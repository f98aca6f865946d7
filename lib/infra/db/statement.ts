// Prisma takes milliseconds to compile a query of many rows and to convert each field of its result.
// The few statements that run for every paste go around it.
import type { Prisma } from './generated/client';

/** Runs one statement. Its result has a single column of JSON text, and each row is parsed. */
export type RunStatement = <Row>(text: string, ...parameters: string[]) => Promise<Row[]>;

export function parseRows<Row>(rows: object[]): Row[] {
  return rows.map((row) => JSON.parse(Object.values(row)[0] as string) as Row);
}

/** For a statement that is one step of a transaction. */
export function within(tx: Prisma.TransactionClient): RunStatement {
  return async (text, ...parameters) =>
    parseRows(await tx.$queryRawUnsafe<object[]>(text, ...parameters));
}

/** A parameter of the type `text[]`. */
export function textArray(values: string[]): string {
  return `{${values.map((value) => `"${value.replace(/["\\]/g, '\\$&')}"`).join()}}`;
}
