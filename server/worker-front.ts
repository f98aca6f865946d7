// An instance with ROLE=worker has no use for Next, and never loads it.
import type { RequestListener } from 'node:http';
import { PLAIN_TEXT } from '@/lib/http/responses';
import { createRouter } from '@/lib/http/router';
import { ROUTES } from '@/lib/http/table';
import { mount } from './mount';
import { refusingOddRequests } from './odd-requests';
import type { Reception } from './reception';

const refuse: RequestListener = (_request, response) => {
  response
    .writeHead(503, { ...PLAIN_TEXT, 'Retry-After': '5' })
    .end('This instance only runs jobs. Send visitors to one with ROLE=web or all.\n');
};

export function createWorkerFront(reception: Reception): RequestListener {
  const routes = mount(createRouter(ROUTES.filter(({ mounts }) => mounts === 'all')), refuse);
  const answer = refusingOddRequests(routes);
  return (request, response) => {
    reception.receive(request, response);
    answer(request, response);
  };
}
