import { contract } from './contract';

contract('next');
