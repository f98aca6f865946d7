export * from '../share/visibility-names';
