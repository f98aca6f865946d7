// What one open, unedited text has no use for. They load as one, so that a burn paste which turns
// out to be a file or several needs nothing more from the network once it has been erased.
export { CompareLoader } from './compare/compare-loader';
export { FileView } from './file/file-view';
export { FilesView } from './files/files-view';
export { filesOfPage } from './files/several';
export { fileOfPage } from './file/file-content';
export { LiveBar } from './live/live-bar';
export { liveContent } from './live/live-content';
export { PrivateScreen } from './private-screen';
export { LateProblem, ProblemScreen } from './problem-screen';
export { saveFromMemory } from './save-from-memory';
export { BurnNotice } from './sealed/burn-notice';
export { memberContent } from './sealed/member-content';
export { SealedPrompt } from './sealed/sealed-prompt';
export { VersionNotice } from './versions/version-notice';
