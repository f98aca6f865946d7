/** Browsers decode every encoding that a paste can have but this one. */
function decodeUtf32(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  let text = '';
  for (let at = 0; at + 4 <= bytes.length; at += 4) {
    const point = view.getUint32(at, littleEndian);
    text += point > 0x10ffff ? '\ufffd' : String.fromCodePoint(point);
  }
  return text.replace(/^\ufeff/, '');
}

/** The text that some bytes show as: no byte order mark, and U+FFFD for what cannot be read. */
export function decodeText(bytes: Uint8Array, charset: string): string {
  if (charset.startsWith('utf-32')) return decodeUtf32(bytes, charset === 'utf-32le');
  return new TextDecoder(charset).decode(bytes);
}

/** Like `decodeText`, for bytes that come in pieces which may end inside a character. */
export function pieceDecoder(charset: string): (piece: ArrayBuffer, isLast: boolean) => string {
  if (!charset.startsWith('utf-32')) {
    const decoder = new TextDecoder(charset);
    return (piece, isLast) => decoder.decode(piece, { stream: !isLast });
  }
  let rest = new Uint8Array();
  return (piece) => {
    const bytes = new Uint8Array(rest.length + piece.byteLength);
    bytes.set(rest);
    bytes.set(new Uint8Array(piece), rest.length);
    rest = bytes.subarray(bytes.length & ~3);
    return decodeText(bytes, charset);
  };
}
