// An encrypted link's messages. phone/encryption.py is the other end.

const FROM_PHONE = 0, FROM_TABLE = 1;
const BLOCK = 2048; // every bid and trade is filled up to this length
const SPACE = 32;

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));

/** @param {string} text */
function fromBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** @param {number} sender @param {number} number */
function nonce(sender, number) {
  const bytes = new Uint8Array(nacl.box.nonceLength);
  bytes[0] = sender;
  new DataView(bytes.buffer).setUint32(bytes.length - 4, number);
  return bytes;
}

export class Cipher {
  /** @param {string} tablesKey @param {Uint8Array} secretKey which no other link may use */
  constructor(tablesKey, secretKey) {
    this.key = nacl.box.before(fromBase64(tablesKey), secretKey);
    this.sent = this.received = 0;
  }

  /** @param {string} text */
  encrypt(text) {
    const bytes = new TextEncoder().encode(text);
    const padded = new Uint8Array(Math.ceil(bytes.length / BLOCK) * BLOCK).fill(SPACE);
    padded.set(bytes);
    return toBase64(nacl.box.after(padded, nonce(FROM_PHONE, this.sent++), this.key));
  }

  /** Null unless it is the table's next message. @param {string} box */
  decrypt(box) {
    const bytes = nacl.box.open.after(fromBase64(box), nonce(FROM_TABLE, this.received++), this.key);
    return bytes && new TextDecoder().decode(bytes);
  }
}
