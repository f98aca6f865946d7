import { json } from '../responses';
import { route } from '../route';
import { openApiDocument } from './document';

/** Settings do not change while the process runs. */
let document: object | undefined;

/** `/api/v1/openapi.json` */
export const openApiRoute = route('api', {
  GET: ({ services }) => json((document ??= openApiDocument(services.config))),
});
