import { STATUS_CODES } from 'node:http';
import type { Config } from '@/lib/infra/config/config';
import { STATUS } from '../problems';
import { curlExample } from './example';
import { fieldsOf } from './fields';
import { jsonSchemaOf, namedSchemas, refOrSchemaOf } from './json-schema';
import { type Call, CALLERS } from './operation';
import { problem } from './replies';
import { SECTIONS } from './sections';

function requestBodyOf(call: Call) {
  const { body, example } = call;
  if (body === undefined) return undefined;
  if (body === 'bytes') return { required: true, content: { 'application/octet-stream': {} } };
  const members = fieldsOf(call).filter((field) => field.in === 'body');
  const properties = members.map(({ name, schema, description }) => [
    name,
    { ...schema, description },
  ]);
  const schema = { ...jsonSchemaOf(body), properties: Object.fromEntries(properties) };
  return {
    required: members.some(({ required }) => required),
    content: { 'application/json': { schema, example } },
  };
}

function contentOf({ reply, orAs }: Call) {
  if (reply === undefined) return undefined;
  if (typeof reply === 'string') return { [reply]: {} };
  return { 'application/json': { schema: refOrSchemaOf(reply) }, ...(orAs && { [orAs]: {} }) };
}

function responsesOf(call: Call) {
  const { status, errors = [] } = call;
  const refusal = (description: string) => ({
    $ref: '#/components/responses/Problem',
    description,
  });
  const refusals = errors.map((code) => [
    STATUS[code],
    refusal(errors.filter((other) => STATUS[other] === STATUS[code]).join(', ')),
  ]);
  return {
    [status]: { description: STATUS_CODES[status], content: contentOf(call) },
    ...Object.fromEntries(refusals),
    default: refusal('Any other refusal'),
  };
}

function securityOf({ caller }: Call) {
  if (caller === 'no token') return [];
  return caller === 'anyone' ? [{}, { token: [] }] : [{ token: [] }];
}

function operationOf(siteUrl: string, section: string, call: Call) {
  return {
    operationId: call.id,
    tags: [section],
    summary: call.summary,
    description: [call.description, CALLERS[call.caller]].join(' ').trim(),
    security: securityOf(call),
    parameters: fieldsOf(call).filter((field) => field.in !== 'body'),
    requestBody: requestBodyOf(call),
    responses: responsesOf(call),
    'x-codeSamples': [{ lang: 'Shell', source: curlExample(siteUrl, call) }],
  };
}

export function openApiDocument({ siteName, siteUrl }: Pick<Config, 'siteName' | 'siteUrl'>) {
  const paths: Record<string, Record<string, ReturnType<typeof operationOf>>> = {};
  for (const { title, calls } of SECTIONS) {
    for (const call of calls) {
      (paths[call.path] ??= {})[call.method.toLowerCase()] = operationOf(siteUrl, title, call);
    }
  }

  const wait = {
    description: 'Seconds to wait, where trying again can help.',
    schema: { type: 'integer' },
  };
  return {
    openapi: '3.1.0',
    info: { title: `${siteName} API`, version: '1' },
    externalDocs: { url: `${siteUrl}/docs` },
    servers: [{ url: siteUrl }],
    tags: SECTIONS.map(({ title }) => ({ name: title })),
    paths,
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: namedSchemas(),
      responses: {
        Problem: {
          description: 'An RFC 9457 problem.',
          headers: { 'Retry-After': wait },
          content: { 'application/problem+json': { schema: refOrSchemaOf(problem) } },
        },
      },
    },
  };
}
