// Holds the API's replies to its OpenAPI document. Every reply that `clientOf` gets comes through here.
import Ajv from 'ajv/dist/2020';
import addFormats from 'ajv-formats';
import { openApiDocument } from '@/lib/http/openapi/document';
import { ROUTES } from '@/lib/http/table';

/** The document leaves objects open for clients' sake. Here a member that it omits is a fault. */
function closed(_key, value) {
  return value?.type === 'object' && value.properties
    ? { additionalProperties: false, ...value }
    : value;
}

let loaded;
function load() {
  const written = JSON.stringify(
    openApiDocument(ROUTES, {
      siteName: 'Test',
      siteUrl: 'http://site.test',
      contentUrl: 'http://content.test',
    }),
  );
  const document = JSON.parse(written, closed);
  const ajv = addFormats(new Ajv({ strict: false })).addSchema(document, 'document');
  const paths = Object.keys(document.paths)
    .sort((a, b) => a.split('{').length - b.split('{').length)
    .map((path) => [path, new RegExp(`^${path.replace(/\{\w+\}/g, '[^/]+')}/?$`)]);
  return { document, ajv, paths };
}

const pointerTo = (...steps) =>
  steps.map((step) => `/${encodeURIComponent(step.replaceAll('/', '~1'))}`).join('');

/** Why the document does not allow this reply, or null. */
function faultIn(method, pathname, { status, headers, bytes, json }) {
  const { document, ajv, paths } = (loaded ??= load());
  const [path] = paths.find(([, pattern]) => pattern.test(pathname)) ?? [];
  const responses = document.paths[path]?.[method.toLowerCase()]?.responses;
  // A call that it does not have may only be refused.
  const described = responses?.[status] ?? (status >= 400 && { $ref: 'Problem' });
  if (!described) return 'the document has no such call or status';

  const [response, at] = described.$ref
    ? [document.components.responses.Problem, '/components/responses/Problem']
    : [described, pointerTo('paths', path, method.toLowerCase(), 'responses', `${status}`)];
  if (!response.content) return bytes.length > 0 ? 'the document gives it no body' : null;

  const [type] = (headers['content-type'] ?? '').split(';');
  if (!response.content[type]) return `the document does not give it the type ${type}`;
  if (!response.content[type].schema) return null;
  const validate = ajv.getSchema(`document#${at}${pointerTo('content', type, 'schema')}`);
  return validate(json) ? null : JSON.stringify(validate.errors);
}

/** Node itself refuses what is not well-formed HTTP, before the API sees it. */
const isFromNode = ({ headers }) => headers['x-content-type-options'] === undefined;

export function checkAgainstDocument(method, pathname, reply) {
  const isCall = pathname.startsWith('/api/v1/') && method !== 'HEAD' && method !== 'OPTIONS';
  const fault =
    isCall && !(reply.status >= 400 && isFromNode(reply)) && faultIn(method, pathname, reply);
  if (!fault) return reply;
  throw new Error(
    `${method} ${pathname} gave ${reply.status}, against its route's declaration: ${fault}\n${reply.text.slice(0, 500)}`,
  );
}
