import { startServer } from '../support/server';
import { matrix } from './matrix';

matrix((env) => startServer({ env }));
