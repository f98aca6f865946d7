import { contract } from './contract';

contract('server');
