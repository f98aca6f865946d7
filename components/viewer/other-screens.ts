// What an open text has no use for. They load as one, so that a burn paste which turns out to be a
// file needs nothing more from the network once it has been erased.
export { FileView } from './file/file-view';
export { SealedPrompt } from './sealed/sealed-prompt';
