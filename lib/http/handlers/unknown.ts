import { noSuchCall } from '../problems';
import { group, route } from '../route';

export const unknownRoutes = group(
  { label: 'api' },
  route({
    method: ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'],
    path: '/api/:rest{.+}',
    caller: 'unchecked',
    handle: noSuchCall,
  }),
);
