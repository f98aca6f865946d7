// A create whose body is JSON: a text or several files, with its options beside them.
import type { Caller } from '@/lib/callers/caller';
import { settleTerms } from '@/lib/pastes/terms';
import { type JsonContent, jsonContentSchema } from '@/lib/shared/api/json-paste';
import { parseFields, shownName } from '@/lib/shared/api/parse-fields';
import { invalidField } from '@/lib/shared/errors';
import { parsePasteOptions } from '@/lib/shared/paste/paste-options';
import { KIB } from '@/lib/shared/units/size';
import { withBody } from '../read-body';
import { parseJson } from '../read-json';
import { queryOf } from '../request-fields';
import type { Call } from '../route';
import { createSubmitted, namingLimit, type Submission } from './submission';

/** Many libraries write a letter of two bytes as an escape of six. */
const ESCAPE_FACTOR = 3;
/** Room for the names of the files, and for the options. */
const JSON_OVERHEAD_BYTES = 256 * KIB;

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  try {
    // Unlike Buffer, it refuses what is not base64.
    return Buffer.from(atob(text), 'latin1');
  } catch {
    throw invalidField('contentBase64', 'expected base64.');
  }
}

function bytesOf({ content, contentBase64 }: Pick<JsonContent, 'content' | 'contentBase64'>) {
  const isText = typeof content === 'string';
  if (isText === (typeof contentBase64 === 'string'))
    throw invalidField('content', 'expected exactly one of content and contentBase64.');
  return isText
    ? { bytes: new TextEncoder().encode(content), charset: 'utf-8' }
    : { bytes: fromBase64(contentBase64 ?? '') };
}

function optionsIn(json: object): [string, string][] {
  return Object.entries(json)
    .filter(([name, value]) => !Object.hasOwn(jsonContentSchema.shape, name) && value !== null)
    .map(([name, value]: [string, unknown]) => {
      if (typeof value === 'string' || typeof value === 'boolean') return [name, String(value)];
      throw invalidField(shownName(name, 'body'), 'expected text, true or false.');
    });
}

function fromJson(json: unknown): Submission {
  const { files, password, ...single } = parseFields(jsonContentSchema, json);
  const rest = { options: optionsIn(json as object), password: password ?? undefined };
  const hasContent = typeof (single.content ?? single.contentBase64) === 'string';
  if (hasContent === Array.isArray(files))
    throw invalidField('content', 'expected exactly one of content, contentBase64 and files.');
  if (files) {
    const sent = files.map(({ name, syntax, charset, ...file }) => ({
      name,
      syntax,
      charset,
      ...bytesOf(file),
    }));
    return { ...rest, sent };
  }
  const { bytes, charset } = bytesOf(single);
  return {
    ...rest,
    sent: bytes,
    options: charset ? [...rest.options, ['charset', charset]] : rest.options,
  };
}

export function receiveJsonPaste(call: Call<never, Caller>) {
  const { services, url, caller } = call;
  // So that a refusal does not wait for the body.
  const { maxBytes } = settleTerms(services, caller, parsePasteOptions(queryOf(url)));
  return withBody(call, ESCAPE_FACTOR * maxBytes + JSON_OVERHEAD_BYTES, (body) =>
    createSubmitted(call, caller, fromJson(parseJson(body))),
  ).catch(namingLimit(maxBytes));
}
