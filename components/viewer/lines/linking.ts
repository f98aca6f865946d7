// Loaded only for a text that has a link.
export { linksOfRow } from '../text/links';
export { TextLink } from './text-link';
