import { z } from 'zod';
import { openApiDocument } from '../openapi/document';
import { group, operation, type Route } from '../route';

/** The table is given as a function, since this route is a part of it. */
export function descriptionRoutes(table: () => Route[]): Route[] {
  // Settings do not change while the process runs.
  let document: Record<string, unknown> | undefined;
  return group(
    { section: 'Description', label: 'api' },
    operation({
      id: 'getOpenApi',
      method: 'GET',
      path: '/api/v1/openapi.json',
      summary: 'Get the OpenAPI document',
      caller: 'unchecked',
      status: 200,
      reply: z.record(z.string(), z.unknown()).describe('OpenAPI 3.1.'),
      compressed: true,
      handle: ({ services }) => (document ??= openApiDocument(table(), services.config)),
    }),
  );
}
