// A create whose body is JSON: a text or several files, with its options beside them.
import { type JsonContent, jsonContentSchema } from '@/lib/shared/api/json-paste';
import { parseFields, shownName } from '@/lib/shared/api/parse-fields';
import { invalidField } from '@/lib/shared/errors';
import { typedPassword } from '@/lib/shared/paste/typed-password';
import { KIB } from '@/lib/shared/units/size';
import { withBody } from '../read-body';
import { parseJson } from '../read-json';
import {
  createSubmitted,
  limitOf,
  namingLimit,
  type Submission,
  type Submitting,
} from './submission';

/** Many libraries write a letter of two bytes as an escape of six. */
const ESCAPE_FACTOR = 3;
/** Room for the names of the files, and for the options. */
const JSON_OVERHEAD_BYTES = 256 * KIB;

/** `where` ends a refusal, and names the file. */
function fromBase64(text: string, where: string): Uint8Array<ArrayBuffer> {
  try {
    // Unlike Buffer, it refuses what is not base64.
    return Buffer.from(atob(text), 'latin1');
  } catch {
    throw invalidField('contentBase64', `expected base64${where}.`);
  }
}

function bytesOf(given: Pick<JsonContent, 'content' | 'contentBase64'>, where = '') {
  const { content, contentBase64 } = given;
  const isText = typeof content === 'string';
  if (isText === (typeof contentBase64 === 'string'))
    throw invalidField('content', `expected exactly one of content and contentBase64${where}.`);
  return isText
    ? { bytes: new TextEncoder().encode(content), charset: 'utf-8' }
    : { bytes: fromBase64(contentBase64 ?? '', where) };
}

/** A number is passed on as text, so that the option's own refusal says what it takes. */
function optionsIn(json: object): [string, string][] {
  return Object.entries(json)
    .filter(([name, value]) => !Object.hasOwn(jsonContentSchema.shape, name) && value !== null)
    .map(([name, value]: [string, unknown]) => {
      if (typeof value !== 'object') return [name, String(value)];
      throw invalidField(shownName(name, 'body'), 'expected one value, not a list or an object.');
    });
}

/** `content` is stored as UTF-8, whatever encoding its source had. */
function optionsOfText(options: [string, string][]): [string, string][] {
  if (options.some(([name, value]) => name === 'encrypted' && value === 'true'))
    throw invalidField('content', 'an encrypted paste is an envelope. Send it as contentBase64.');
  return [...options.filter(([name]) => name !== 'charset'), ['charset', 'utf-8']];
}

export function fromJson(json: unknown): Submission {
  const { files, password: typed, ...single } = parseFields(jsonContentSchema, json);
  const [options, password] = [optionsIn(json as object), typedPassword(typed ?? '') ?? undefined];
  const hasContent = typeof (single.content ?? single.contentBase64) === 'string';
  if (hasContent === Array.isArray(files))
    throw invalidField('content', 'expected exactly one of content, contentBase64 and files.');
  if (files) {
    const sent = files.map(({ name, syntax, charset, ...file }, at) => ({
      name,
      syntax,
      charset,
      ...bytesOf(file, ` in file ${at + 1}`),
    }));
    return { sent, options, password };
  }
  const { bytes, charset } = bytesOf(single);
  return { sent: bytes, options: charset ? optionsOfText(options) : options, password };
}

export const jsonLimitFor = (maxBytes: number) => ESCAPE_FACTOR * maxBytes + JSON_OVERHEAD_BYTES;

export function receiveJsonPaste(call: Submitting) {
  const maxBytes = limitOf(call);
  return withBody(call, jsonLimitFor(maxBytes), (body) =>
    createSubmitted(call, call.caller, fromJson(parseJson(body))),
  ).catch(namingLimit(maxBytes));
}
