import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

function unquote(message) {
  if (!/^Content-Transfer-Encoding: quoted-printable/im.test(message)) return message;
  return message
    .replaceAll('=\r\n', '')
    .replace(/=([0-9A-F]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
}

const PLAIN = { disabledCommands: ['STARTTLS'], allowInsecureAuth: true };

/**
 * A real SMTP server on loopback, which wants a password and keeps what it is sent. With `tls`, as
 * `{key, cert, secure}`, it offers STARTTLS, or speaks TLS from the start if `secure`. Each mail waits
 * for `beforeAccepting`, and is refused if that throws.
 */
export async function startMailServer({ tls, password: right = 'p@ss', beforeAccepting } = {}) {
  const [mails, logins] = [[], []];
  const server = new SMTPServer({
    ...(tls ?? PLAIN),
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, { secure }, done) {
      logins.push({ username, secure });
      if (password === right) return done(null, { user: username });
      // Some servers quote what they were sent.
      const sent = Buffer.from(`\0${username}\0${password}`).toString('base64');
      done(new Error(`Wrong password ${password} in AUTH PLAIN ${sent}`));
    },
    async onData(stream, { envelope }, done) {
      const mail = { to: envelope.rcptTo[0].address, text: unquote(await text(stream)) };
      try {
        await beforeAccepting?.();
      } catch (error) {
        return done(error);
      }
      mails.push(mail);
      done();
    },
  });
  // A client that is killed resets its connection.
  server.on('error', () => {});
  const listener = server.listen(0, '127.0.0.1');
  await once(listener, 'listening');

  const login = `pastewell:${encodeURIComponent(right)}`;
  return {
    logins,
    env: {
      SMTP_URL: `${tls?.secure ? 'smtps' : 'smtp'}://${login}@127.0.0.1:${listener.address().port}`,
      MAIL_FROM: 'pastes@site.test',
    },
    sentTo: (address) => mails.filter(({ to }) => to === address),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
