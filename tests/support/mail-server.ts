import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

function unquote(message) {
  if (!/^Content-Transfer-Encoding: quoted-printable/im.test(message)) return message;
  return message
    .replaceAll('=\r\n', '')
    .replace(/=([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}

/** A real SMTP server on loopback, which wants a password and keeps what it is sent. */
export async function startMailServer() {
  const mails = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    allowInsecureAuth: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, done) =>
      password === 'p@ss' ? done(null, { user: username }) : done(new Error('Wrong password')),
    async onData(stream, { envelope }, done) {
      mails.push({ to: envelope.rcptTo[0].address, text: unquote(await text(stream)) });
      done();
    },
  });
  // A client that is killed resets its connection.
  server.on('error', () => {});
  const listener = server.listen(0, '127.0.0.1');
  await once(listener, 'listening');

  return {
    env: {
      SMTP_URL: `smtp://pastewell:p%40ss@127.0.0.1:${listener.address().port}`,
      MAIL_FROM: 'pastes@site.test',
    },
    sentTo: (address) => mails.filter(({ to }) => to === address),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
