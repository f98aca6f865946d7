import { type Field, membersOf, objectIn } from '@/lib/http/openapi/fields';
import type { JsonSchema } from '@/lib/http/openapi/json-schema';
import { Prose } from './prose';

const FORMATS: Record<string, string> = {
  'date-time': 'ISO 8601 time',
  date: 'ISO 8601 date',
  uri: 'URL',
  ipv4: 'IPv4 address',
  ipv6: 'IPv6 address',
};

/** As Markdown. A named type is a link to its fields. */
export function inWords(schema: JsonSchema): string {
  const { title, anyOf, type, items, format, minimum, maximum, maxLength, maxItems } = schema;
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (title) return `[${title}](#${title})`;
  if (choices) return choices.map((choice) => `\`${choice}\``).join(' | ');
  if (anyOf) return anyOf.map(inWords).join(' | ');
  if (items) {
    const item = inWords(items as JsonSchema).replace(/^(?:object|string|integer)$/, '$&s');
    return `list of ${maxItems ? `up to ${maxItems} ` : ''}${item}`;
  }
  if (maximum !== undefined) return `${type}, ${minimum} to ${maximum}`;
  if (maxLength !== undefined) return `${type}, up to ${maxLength} characters`;
  return format ? (FORMATS[format] ?? format) : [type].flat().join(' | ');
}

/** The fields inside a value, unless a named type lists them elsewhere. */
export function innerFields(schema: JsonSchema, place?: Field['in']): Field[] {
  const object = objectIn(schema);
  return object?.title ? [] : membersOf(object, place);
}

/** Most fields of a request are optional, and most of a reply are always there. */
function factsOf({ in: place, required, schema }: Field): string {
  return [
    inWords(schema),
    place ? required && 'required' : !required && 'optional',
    schema.default !== undefined && `default \`${JSON.stringify(schema.default)}\``,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function FieldList({ fields }: { fields: Field[] }) {
  if (fields.length === 0) return null;
  return (
    <dl className="fields">
      {fields.map((field) => (
        <div key={field.name}>
          <dt>{field.name}</dt>
          <dd>
            <Prose text={factsOf(field)} />
            <Prose text={field.description} />
            <FieldList fields={innerFields(field.schema, field.in)} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
