// What operators' commands do. It is a bundle of its own, so that the client never loads it.
export { resetPassword } from './reset-password';
