// The table as plain data, from which the OpenAPI document and the /docs page are both written.
import type { Config } from '@/lib/infra/config/config';
import { problem } from '@/lib/shared/api/api-types';
import { ruleOf } from '../caller-rules';
import { HEADERS } from '../request-fields';
import type { Description, Input, Route } from '../route';
import { curlExample } from './example';
import { type Field, membersOf, typesIn } from './fields';
import { type JsonSchema, jsonSchemaOf, refOrSchemaOf, titledSchemaOf } from './json-schema';
import { REPLY_HEADERS } from './reply-headers';

export type DescribedRoute = Route & Description & { status: number };

export type Origins = Pick<Config, 'siteUrl' | 'contentUrl'>;

const TEXT: JsonSchema = { type: 'string' };

const schemaOf = (input: Input) => jsonSchemaOf('shape' in input ? input : input.describedBy);

function parametersOf({ path, params = {}, query, headers = [] }: DescribedRoute): Field[] {
  const text = (name: string, place: Field['in'], description?: string): Field => ({
    name,
    in: place,
    required: place === 'path',
    description,
    schema: TEXT,
  });
  return [
    ...[...path.matchAll(/:(\w+)/g)].map(([, name = '']) => text(name, 'path', params[name])),
    ...membersOf(query && schemaOf(query), 'query'),
    ...headers.map((name) => text(name, 'header', HEADERS[name])),
  ];
}

function describeReply(reply: Description['reply']) {
  if (typeof reply !== 'object') return reply;
  return { schema: refOrSchemaOf(reply), titled: titledSchemaOf(reply) };
}

function describeOperation({ siteUrl, contentUrl }: Origins, route: DescribedRoute) {
  const { id, section = '', method, summary, example, status, orAs, errors = [] } = route;
  const { token, sentence } = ruleOf(route.caller);
  const body = typeof route.body === 'object' ? schemaOf(route.body) : route.body;
  return {
    id,
    section,
    method,
    summary,
    token,
    body,
    example,
    status,
    orAs,
    errors,
    /** Set for a call that is not on the site. */
    origin: route.describedAs && contentUrl,
    path: route.path.replace(/:(\w+)/g, '{$1}'),
    description: route.description,
    /** Who may call it, in a sentence. */
    access: sentence,
    parameters: parametersOf(route),
    bodyMembers: typeof body === 'object' ? membersOf(body, 'body') : [],
    reply: describeReply(route.reply),
    replyHeaders: (route.sends ?? []).map((name): Field => ({
      name,
      required: false,
      description: REPLY_HEADERS[name],
      schema: TEXT,
    })),
    command: curlExample(route.describedAs ? contentUrl : siteUrl, route),
  };
}

export function describeApi(routes: Route[], origins: Origins) {
  const operations = routes
    .flatMap(
      (route): Route[] => route.describedAs?.map((form) => ({ ...route, ...form })) ?? [route],
    )
    .filter((route): route is DescribedRoute => route.id !== undefined)
    .map((route) => describeOperation(origins, route));
  const replies = operations.flatMap(({ reply }) =>
    typeof reply === 'object' ? [reply.titled] : [],
  );
  return {
    sections: [...new Set(operations.map(({ section }) => section))],
    operations,
    types: typesIn(replies),
    errorMembers: membersOf(jsonSchemaOf(problem)),
  };
}

export type ApiDescription = ReturnType<typeof describeApi>;
export type Operation = ApiDescription['operations'][number];
