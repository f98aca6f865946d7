import { startServer } from '../support/server';
import { contract } from './contract';

contract((env) => startServer({ mount: 'server', env }));
