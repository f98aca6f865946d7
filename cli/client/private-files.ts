import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { errorCode } from '@/lib/infra/system-error';
import { environment } from '../environment';
import { Failure } from '../failure';
import { say } from './terminal';

export function fileFailure(verb: string, file: string, error: unknown): Failure {
  return new Failure(`Cannot ${verb} ${file} (${errorCode(error) ?? 'it is damaged'}).`);
}

/** Readable by its owner alone, and never seen half written. */
export function writePrivately(file: string, contents: string | Uint8Array): void {
  const draft = `${file}.${randomUUID()}`;
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, contents, { mode: 0o600, flush: true });
    fs.renameSync(draft, file);
  } catch (error) {
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw fileFailure('write', file, error);
  }
}

export function readJsonFile<Contents>(file: string): Partial<Contents> | null {
  if (!fs.existsSync(file)) return null;
  try {
    return Object(JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\ufeff/, '')));
  } catch (error) {
    throw fileFailure('read', file, error);
  }
}

/** For bytes that cannot be had again, and could not go where they were meant to. */
export function keepAside(what: string, name: string, bytes: Uint8Array): void {
  const file = path.join(environment.stateFolder(), name);
  try {
    writePrivately(file, bytes);
    say(`${what} is kept in ${file}`);
  } catch (error) {
    say(`${what} could not be kept. ${(error as Failure).message}`);
  }
}
