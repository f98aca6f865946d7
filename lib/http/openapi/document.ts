import { STATUS_CODES } from 'node:http';
import type { Config } from '@/lib/infra/config/config';
import { problem } from '@/lib/shared/api/api-types';
import { STATUS } from '@/lib/shared/api/error-statuses';
import type { ErrorCode } from '@/lib/shared/errors';
import { IMAGE_TYPES } from '@/lib/shared/files/image-type';
import type { Route } from '../route';
import { describeApi, type Operation, type Origins } from './describe';
import { ERROR_MEANINGS } from './error-meanings';
import { namedSchemas, refOrSchemaOf } from './json-schema';
import { bullets, codeList, paragraphs } from './prose';
import { TOPICS } from './topics';

const SECURITY = { none: [], optional: [{}, { token: [] }], required: [{ token: [] }] };

/** Generators then ask for a file or a blob, and not for any value. */
const BYTES = { schema: { type: 'string', format: 'binary' } };

function requestBodyOf({ body, bodyMembers, example }: Operation) {
  if (body === undefined) return undefined;
  if (body === 'bytes') return { required: true, content: { 'application/octet-stream': BYTES } };
  return {
    required: Boolean(body.minProperties) || bodyMembers.some(({ required }) => required),
    content: { 'application/json': { schema: body, example } },
  };
}

/** Spelt out, since some generators take a wildcard for JSON and then name the wrong type. */
const PASTE_CONTENT = Object.fromEntries(
  ['application/octet-stream', 'text/plain', 'application/zip', ...IMAGE_TYPES].map((type) => [
    type,
    {},
  ]),
);

function contentOf({ reply, orAs }: Operation) {
  if (reply === undefined) return undefined;
  if (reply === '*/*') return PASTE_CONTENT;
  if (typeof reply === 'string') return { [reply]: {} };
  return { 'application/json': { schema: reply.schema }, ...(orAs && { [orAs]: {} }) };
}

const RAW_RESPONSES = {
  206: { description: 'The range that was asked for', content: PASTE_CONTENT },
  302: { description: 'With latest, to the newest version. On the site, to the content host' },
};

function responsesOf(operation: Operation) {
  const { status, errors, origin, replyHeaders } = operation;
  const refusal = (description: string) => ({
    $ref: `#/components/responses/${origin ? 'PlainProblem' : 'Problem'}`,
    description,
  });
  const refusals = errors.map((code) => [
    STATUS[code],
    refusal(codeList(errors.filter((other) => STATUS[other] === STATUS[code]))),
  ]);
  const headers = replyHeaders.map(({ name, description, schema }) => [
    name,
    { description, schema },
  ]);
  return {
    [status]: {
      description: STATUS_CODES[status],
      headers: headers.length > 0 ? Object.fromEntries(headers) : undefined,
      content: contentOf(operation),
    },
    ...(origin && RAW_RESPONSES),
    ...Object.fromEntries(refusals),
    default: refusal('Any other error'),
  };
}

function operationObject(operation: Operation) {
  const { id, section, summary, token = 'none', parameters, command } = operation;
  return {
    operationId: id,
    tags: [section],
    summary,
    description: paragraphs(operation.description, operation.access),
    servers: operation.origin && [{ url: operation.origin }],
    security: SECURITY[token],
    parameters,
    requestBody: requestBodyOf(operation),
    responses: responsesOf(operation),
    'x-codeSamples': [{ lang: 'Shell', source: command }],
  };
}

const OVERVIEW = paragraphs(
  ...TOPICS.flatMap(({ title, text }) => [`## ${title}`, text]),
  '## Errors',
  bullets(
    ...Object.entries(ERROR_MEANINGS).map(
      ([code, meaning]) => `${STATUS[code as ErrorCode]} \`${code}\`: ${meaning}`,
    ),
  ),
);

/** Each tool that shows the document has its own anchors, so links lead to the site's page. */
function linkedToDocs<Document>(document: Document, siteUrl: string): Document {
  return JSON.parse(JSON.stringify(document).replaceAll('](#', () => `](${siteUrl}/docs#`));
}

export function openApiDocument(routes: Route[], config: Origins & Pick<Config, 'siteName'>) {
  const { siteName, siteUrl } = config;
  const { sections, operations } = describeApi(routes, config);
  const paths: Record<string, Record<string, ReturnType<typeof operationObject>>> = {};
  for (const operation of operations)
    (paths[operation.path] ??= {})[operation.method.toLowerCase()] = operationObject(operation);

  const wait = {
    description: 'Seconds to wait before retrying. Sent only if a retry can succeed.',
    schema: { type: 'integer' },
  };
  const document = {
    openapi: '3.1.0',
    info: { title: `${siteName} API`, version: '1', description: OVERVIEW },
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
        PlainProblem: {
          description: 'An error, as one sentence.',
          headers: { 'Retry-After': wait },
          content: { 'text/plain': { schema: { type: 'string' } } },
        },
      },
    },
  };
  return linkedToDocs(document, siteUrl);
}
