import { startServer } from '../support/server';
import { contract } from './contract';
import { matrix } from './matrix';

contract((env) => startServer({ mount: 'server', env }), { moreParts: [matrix] });
