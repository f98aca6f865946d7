// Loaded only for a text whose encoding is in doubt.
export { EncodingOptions } from './controls/encoding-options';
export { recode } from './recode';
