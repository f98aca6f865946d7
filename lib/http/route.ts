// How a route is declared. Routing, access, validation, OpenAPI and metrics all come from this.
import type { ParamKeys } from 'hono/types';
import type { z } from 'zod';
import type { Config } from '@/lib/infra/config/config';
import type { ErrorCode } from '@/lib/shared/errors';
import type { CallerKind, CallerOf } from './caller-rules';
import type { Context } from './context';
import type { RouteLabel } from './labels';
import type { REPLY_HEADERS } from './openapi/reply-headers';
import type { Protocol } from './protocol';
import type { HEADERS } from './request-fields';
import type { HeaderMap } from './responses';

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** All that is known of a request when its route is chosen. */
export interface RequestLine {
  method: string;
  path: string;
  userAgent?: string | null;
  accept?: string | null;
}

/** For input that the handler reads itself, by other rules or after another check. */
export function describedBy(schema: z.ZodObject) {
  return { describedBy: schema };
}

export type Input = z.ZodObject | ReturnType<typeof describedBy>;
type Body = Input | 'bytes';
/** The schema of a JSON reply, or the media type of any other. */
type Reply = z.ZodType | `${string}/${string}`;

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

/** What a handler is given. */
export interface Call<
  Name extends string = string,
  Caller = unknown,
  Query = unknown,
  Json = unknown,
> extends Context {
  /** As they stand in the path, with no escapes decoded. */
  params: Record<Name, string>;
  caller: Caller;
  query: Query;
  body: Json;
  /** A handler that returns data can add to its reply's headers here. */
  replyHeaders: HeaderMap;
}

/** What the routes of a group have in common. A route may set its own. */
interface Settings {
  /** Its name in metrics and the log. A method that its path does not take gets the group's. */
  label: RouteLabel;
  /** The default is the API's. */
  protocol?: Protocol;
  /** Its heading in the API's description. */
  section?: string;
  /** Every request counts as a read. A named limit is spent too, and `none` lifts that of reads. */
  limit?: keyof Config['limits'] | 'none';
  /** It changes nothing, whatever its method, so a read-only instance or token may call it. */
  onlyReads?: true;
  /** Its reply can be long, and is gzipped for a client that takes that. */
  compressed?: true;
  /** `front` is for a path that it shares with a page. `all` includes instances with ROLE=worker. */
  mounts?: 'front' | 'all';
}

interface Declaration<Path, Kind> extends Partial<Settings> {
  /** GET also answers HEAD. */
  method: Method | Method[];
  /** In Hono's syntax. A slash at the end of a request's path is ignored. */
  path: Path;
  /** It takes only these requests, and is tried before any route without a condition. */
  when?(request: RequestLine): boolean;
  caller: Kind;
  /** For a route on the content host: its forms, as the API's description lists them. */
  describedAs?: (Description & { path: string; query?: Input })[];
}

/** What a call under `/api/v1` also says of itself. */
export interface Description<Name extends string = string, Answer = Reply | undefined> {
  /** A name for generated clients. */
  id: string;
  summary: string;
  /** In Markdown, as openapi/prose.ts limits it. */
  description?: string;
  params?: Partial<Record<Name, string>>;
  headers?: readonly (keyof typeof HEADERS)[];
  /** The JSON body if it has one, and otherwise the query. */
  example?: Record<string, unknown>;
  /** The default is 200, or 204 where there is no reply. */
  status?: number;
  reply?: Answer;
  /** The headers of that reply. */
  sends?: readonly (keyof typeof REPLY_HEADERS)[];
  /** Another media type that the query can ask for. */
  orAs?: string;
  /** Those that are its own. Any call can be invalid, unauthenticated, rate limited or unavailable. */
  errors?: readonly ErrorCode[];
}

export type Declared = Declaration<string, CallerKind> &
  Partial<Description> & { query?: Input; body?: Body; handle(call: Call): unknown };

export type Route = Declared & Settings & { method: Method; groupLabel: RouteLabel };

/** A route outside the described API. Its handler makes its own `Response`. */
export function route<Path extends string, Kind extends CallerKind>(
  declared: Declaration<Path, Kind> & {
    handle(call: Call<ParamKeys<Path>, CallerOf<Kind>>): Response | Promise<Response>;
  },
): Declared {
  return declared as Declared;
}

type Result<Answer, Other> = Answer extends z.ZodType
  ? z.output<Answer> | (Other extends string ? Response : never)
  : Answer extends string
    ? Response
    : void;

/** A call under `/api/v1`. Its handler returns the data of a JSON reply, or else a `Response`. */
export function operation<
  Path extends `/api/v1/${string}`,
  Kind extends CallerKind,
  Query extends Input | undefined = undefined,
  Json extends Body | undefined = undefined,
  Answer extends Reply | undefined = undefined,
  Other extends string | undefined = undefined,
>(
  declared: Declaration<Path, Kind> &
    Description<ParamKeys<Path>, Answer> & {
      query?: Query;
      body?: Json;
      orAs?: Other;
      handle(
        call: Call<ParamKeys<Path>, CallerOf<Kind>, Parsed<Query>, Parsed<Json>>,
      ): NoInfer<Result<Answer, Other>> | Promise<NoInfer<Result<Answer, Other>>>;
    },
): Declared {
  return { status: declared.reply ? 200 : 204, ...declared } as Declared;
}

export function group(settings: Settings, ...routes: Declared[]): Route[] {
  return routes.flatMap((declared) =>
    [declared.method]
      .flat()
      .map((method) => ({ ...settings, ...declared, method, groupLabel: settings.label })),
  );
}
