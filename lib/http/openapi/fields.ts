// The fields of a JSON Schema, as lists. It loads no zod, so that /docs can use it too.
import type { JsonSchema } from './json-schema';

export interface Field {
  name: string;
  /** The members of a reply have no place. */
  in?: 'path' | 'query' | 'header' | 'body';
  required: boolean;
  description?: string;
  schema: JsonSchema;
}

export function membersOf(
  { properties = {}, required = [] }: JsonSchema = {},
  place?: Field['in'],
) {
  return Object.entries(properties).map(([name, member]): Field => {
    const { description, ...schema } = member as JsonSchema;
    return { name, in: place, required: required.includes(name), description, schema };
  });
}

/** The object that a value is, or may be, or is a list of. */
export function objectIn(schema: JsonSchema): JsonSchema | undefined {
  if (schema.properties) return schema;
  if (schema.items) return objectIn(schema.items as JsonSchema);
  return schema.anyOf?.map(objectIn).find(Boolean);
}

/** Every object with a title in these schemas, at any depth, in alphabetical order. */
export function typesIn(schemas: JsonSchema[]) {
  const types = new Map<string, Field[]>();
  function collect(schema: JsonSchema): void {
    const object = objectIn(schema);
    const members = membersOf(object);
    if (object?.title) types.set(object.title, members);
    for (const member of members) collect(member.schema);
  }
  schemas.forEach(collect);
  return [...types]
    .map(([name, members]) => ({ name, members }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'));
}
