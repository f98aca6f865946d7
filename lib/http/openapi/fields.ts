import type { z } from 'zod';
import { type JsonSchema, jsonSchemaOf } from './json-schema';
import { type Call, HEADERS } from './operation';

export interface Field {
  name: string;
  in: 'path' | 'query' | 'header' | 'body';
  required: boolean;
  description?: string;
  schema: JsonSchema;
}

const TEXT: JsonSchema = { type: 'string' };

export function membersOf({ properties = {}, required = [] }: JsonSchema) {
  return Object.entries(properties).map(([name, member]) => {
    const schema = member as JsonSchema;
    return { name, required: required.includes(name), description: schema.description, schema };
  });
}

/** Everything that a call takes, wherever it goes. */
export function fieldsOf({ path, query, headers = [], body, notes = {} }: Call): Field[] {
  const noted = (place: Field['in'], schema: z.ZodObject | 'bytes' | undefined) =>
    typeof schema === 'object'
      ? membersOf(jsonSchemaOf(schema)).map((field) => ({
          ...field,
          in: place,
          description: notes[field.name],
        }))
      : [];
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name = '']): Field => ({
    name,
    in: 'path',
    required: true,
    description: notes[name],
    schema: TEXT,
  }));
  const inHeaders = headers.map((name): Field => ({
    name,
    in: 'header',
    required: false,
    description: HEADERS[name],
    schema: TEXT,
  }));
  return [...inPath, ...noted('query', query), ...inHeaders, ...noted('body', body)];
}
