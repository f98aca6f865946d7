import { z } from 'zod';
import { replyNames } from '@/lib/shared/api/api-types';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

const options: z.core.ToJSONSchemaParams = {
  // For replies too: their objects then stay open, so that a client survives a new member.
  io: 'input',
  override({
    zodSchema: {
      _zod: { def },
    },
    jsonSchema,
  }) {
    // A word is tidied before it is checked, so its choices are on the far side of a pipe.
    if (def.type === 'pipe' && def.out instanceof z.ZodEnum) {
      const words = def.out.options;
      const isFlag = words.join() === 'true,false';
      Object.assign(jsonSchema, isFlag ? { type: 'boolean' } : { enum: words });
    }
    // Generators make an index signature of it, which the named members then contradict.
    if (def.type === 'object' && jsonSchema.additionalProperties)
      delete jsonSchema.additionalProperties;
    if (jsonSchema.format !== undefined) delete jsonSchema.pattern;
    if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  },
};

const embeddable = ({ $schema: _dialect, $id: _id, ...schema }: JsonSchema): JsonSchema => schema;
const refTo = (id: string) => `#/components/schemas/${id}`;

export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return embeddable(z.toJSONSchema(schema, options));
}

/** For people: a named reply has its name as its `title`, wherever it is nested. */
export function titledSchemaOf(schema: z.ZodType): JsonSchema {
  const override: typeof options.override = (context) => {
    options.override?.(context);
    const id = replyNames.get(context.zodSchema)?.id;
    if (id !== undefined) context.jsonSchema.title = id;
  };
  return embeddable(z.toJSONSchema(schema, { ...options, override }));
}

export function refOrSchemaOf(schema: z.ZodType): JsonSchema {
  const id = replyNames.get(schema)?.id;
  return id === undefined ? jsonSchemaOf(schema) : { $ref: refTo(id) };
}

export function namedSchemas(): Record<string, JsonSchema> {
  const { schemas } = z.toJSONSchema(replyNames, { ...options, uri: refTo });
  return Object.fromEntries(
    Object.entries(schemas).map(([id, schema]) => [id, embeddable(schema)]),
  );
}
