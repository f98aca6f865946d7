import { STATUS_CODES } from 'node:http';
import type { Config } from '@/lib/infra/config/config';
import { problem } from '@/lib/shared/api/api-types';
import { STATUS } from '@/lib/shared/api/error-statuses';
import type { Route } from '../route';
import { describeApi, type Operation } from './describe';
import { namedSchemas, refOrSchemaOf } from './json-schema';

const SECURITY = { none: [], optional: [{}, { token: [] }], required: [{ token: [] }] };

function requestBodyOf({ body, bodyMembers, example }: Operation) {
  if (body === undefined) return undefined;
  if (body === 'bytes') return { required: true, content: { 'application/octet-stream': {} } };
  return {
    required: bodyMembers.some(({ required }) => required),
    content: { 'application/json': { schema: body, example } },
  };
}

function contentOf({ reply, orAs }: Operation) {
  if (reply === undefined) return undefined;
  if (typeof reply === 'string') return { [reply]: {} };
  return { 'application/json': { schema: reply.schema }, ...(orAs && { [orAs]: {} }) };
}

function responsesOf(operation: Operation) {
  const { status, errors } = operation;
  const refusal = (description: string) => ({
    $ref: '#/components/responses/Problem',
    description,
  });
  const refusals = errors.map((code) => [
    STATUS[code],
    refusal(errors.filter((other) => STATUS[other] === STATUS[code]).join(', ')),
  ]);
  return {
    [status]: { description: STATUS_CODES[status], content: contentOf(operation) },
    ...Object.fromEntries(refusals),
    default: refusal('Any other error'),
  };
}

function operationObject(operation: Operation) {
  const { id, section, summary, description, token = 'none', parameters, command } = operation;
  return {
    operationId: id,
    tags: [section],
    summary,
    description,
    security: SECURITY[token],
    parameters,
    requestBody: requestBodyOf(operation),
    responses: responsesOf(operation),
    'x-codeSamples': [{ lang: 'Shell', source: command }],
  };
}

export function openApiDocument(
  routes: Route[],
  { siteName, siteUrl }: Pick<Config, 'siteName' | 'siteUrl'>,
) {
  const { sections, operations } = describeApi(routes, siteUrl);
  const paths: Record<string, Record<string, ReturnType<typeof operationObject>>> = {};
  for (const operation of operations)
    (paths[operation.path] ??= {})[operation.method.toLowerCase()] = operationObject(operation);

  const wait = {
    description: 'Seconds to wait before retrying. Sent only if a retry can succeed.',
    schema: { type: 'integer' },
  };
  return {
    openapi: '3.1.0',
    info: { title: `${siteName} API`, version: '1' },
    externalDocs: { url: `${siteUrl}/docs` },
    servers: [{ url: siteUrl }],
    tags: sections.map((name) => ({ name })),
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: namedSchemas(),
      responses: {
        Problem: {
          description: 'An error, in the RFC 9457 format.',
          headers: { 'Retry-After': wait },
          content: { 'application/problem+json': { schema: refOrSchemaOf(problem) } },
        },
      },
    },
  };
}
