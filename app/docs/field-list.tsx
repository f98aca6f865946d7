import type { Field } from '@/lib/http/openapi/describe';
import type { JsonSchema } from '@/lib/http/openapi/json-schema';

function inWords(schema: JsonSchema): string {
  const { anyOf, type, items, properties, format, minimum, maximum, maxLength, maxItems } = schema;
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) return choices.join(' | ');
  if (anyOf) return anyOf.map(inWords).join(' | ');
  if (items)
    return `list of ${maxItems ? `up to ${maxItems} ` : ''}${inWords(items as JsonSchema)}`;
  if (properties) return `{${Object.keys(properties).join(', ')}}`;
  if (maximum !== undefined) return `${type}, ${minimum} to ${maximum}`;
  if (maxLength !== undefined) return `${type}, up to ${maxLength} characters`;
  return format ?? [type].flat().join(' | ');
}

export function FieldList({ fields }: { fields: Field[] }) {
  if (fields.length === 0) return null;
  return (
    <dl className="divide-y divide-line border-y border-line">
      {fields.map(({ name, in: place, required, description, schema }) => (
        <div key={`${place} ${name}`} className="grid gap-x-4 py-1.5 sm:grid-cols-[11rem_1fr]">
          <dt className="font-mono text-[13px]">{name}</dt>
          <dd>
            <span className="text-muted">
              {[place, inWords(schema), place && required && 'required']
                .filter(Boolean)
                .join(' · ')}
            </span>
            {description && <p>{description}</p>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
