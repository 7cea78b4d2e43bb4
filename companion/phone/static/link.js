// Keeps the phone joined to the table, through sleep, lost Wi-Fi and restarts.
import { Cipher, toBase64 } from "./encryption.js";
import { Polling } from "./polling.js";
import { pending, store, view } from "./store.js";
import { t } from "./words.js";

const PING_MS = 3000;
const OPEN_MS = 3000; // Safari on iOS 26 is reported to leave a WebSocket to a local address connecting for ever
const DEAD_MS = 8000;
const GONE_MS = 12000; // longer than a restart: the Wi-Fi or the table's address may have changed
const RETRY_MS = 1000;
const UNREADABLE = [1007, 1009]; // sending the same again would only close the next socket too
const FULL = 1013;
const ID_BYTES = 18, TOKEN_BYTES = 60; // a token this long is refused unless it comes encrypted

/** @param {number} bytes */
const random = (bytes) => toBase64(nacl.randomBytes(bytes));

/** With no prototype, a stock's id can be "constructor" like any other. @param {string} _ @param {unknown} value */
const bare = (_, value) => value instanceof Object && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value;

export class Link {
  /** @param {string} lang @param {(message: import("./page.js").Incoming) => void} receive @param {() => void} changed */
  constructor(lang, receive, changed) {
    this.lang = lang;
    this.receive = receive;
    this.changed = changed;
    /** @type {"connecting" | "live" | "stale" | "gone" | "denied" | "full"} */
    this.status = "connecting";
    this.token = store.get("secret") ?? random(TOKEN_BYTES);
    store.set("secret", this.token);
    /** A token from before links were encrypted. Anyone may have overheard it, so it must hold no seat. */
    this.plainToken = store.get("token");
    this.heard = this.retry = 0;
    this.lostAt = performance.now();
    this.polls = false; // whether a WebSocket has failed where a plain request got through
    /** @type {WebSocket | Polling | null} */
    this.socket = null;
    /** @type {Cipher | null} */
    this.cipher = null;
    /** The ids of the orders that went over this socket. */
    this.sent = new Set();
    /** @type {{type: string, resolve: (answer: any) => void}[]} */
    this.questions = [];
    // iOS kills a sleeping page's socket and says nothing.
    const wake = () => document.hidden || this.connect();
    document.addEventListener("visibilitychange", wake);
    document.addEventListener("resume", () => this.connect()); // Android has thawed a frozen page
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("online", wake);
    addEventListener("offline", () => this.lost());
    addEventListener("storage", changed); // another tab has sent an order, or had its reply
    setInterval(() => this.check(), PING_MS);
  }

  check() {
    const now = performance.now();
    if (this.socket && now - this.heard > DEAD_MS) this.lost();
    else this.send({ type: "ping" });
    if (["connecting", "stale"].includes(this.status) && now - this.lostAt > GONE_MS) {
      this.status = "gone";
      this.changed();
    }
  }

  connect() {
    this.drop();
    this.heard = performance.now();
    if (!this.polls) this.retry = setTimeout(() => this.lost(), OPEN_MS); // first, in case the next line throws
    const socket = (this.socket = this.polls ? new Polling() : new WebSocket(`ws://${location.host}/table${location.search}`));
    const { publicKey, secretKey } = nacl.box.keyPair();
    socket.onopen = () => {
      clearTimeout(this.retry);
      socket.send(JSON.stringify({ type: "encrypt", key: toBase64(publicKey) }));
    };
    socket.onmessage = (/** @type {{data: string}} */ { data }) => {
      const outer = JSON.parse(data);
      const text = typeof outer === "string" && this.cipher?.decrypt(outer);
      this.heard = performance.now();
      if (text) this.hear(JSON.parse(text, bare));
      else if (outer.type === "encrypt" && !this.cipher) {
        this.cipher = new Cipher(outer.key, secretKey);
        this.hello();
      } else this.lost();
    };
    socket.onclose = (/** @type {{code: number}} */ { code }) => {
      // Until a state has come, someone else may have written to a polled link.
      if (UNREADABLE.includes(code) && this.status === "live") pending.save([]);
      if (code === FULL) this.status = "full";
      this.lost();
    };
  }

  /** @param {import("./page.js").Incoming | import("./types.js").Pong} message */
  hear(message) {
    const asked = this.questions.findIndex(({ type }) => type === message.type);
    if (asked >= 0) return this.questions.splice(asked, 1)[0].resolve(message);
    if (message.type === "state" && this.plainToken) return this.retirePlainToken(message);
    if (message.type === "reply") pending.remove(message.id);
    if (message.type === "state") this.status = "live";
    if (message.type !== "pong") this.receive(message);
  }

  /** It leaves its seat, and the secret token claims that seat as any new phone could. @param {import("./page.js").StateMessage} state */
  retirePlainToken(state) {
    const seat = state.table && (state.seat ?? state.asking);
    if (seat !== null) {
      const order = { type: "claim", id: random(ID_BYTES), game: state.table?.id, seat };
      pending.save([{ order, label: t("page.seat.free"), sent: false }]);
      this.send({ type: "leave", id: random(ID_BYTES) });
    } else {
      store.set("token", this.plainToken = "");
      this.connect();
    }
  }

  drop() {
    clearTimeout(this.retry);
    if (this.socket) this.socket.onclose = this.socket.onmessage = this.socket.onopen = null;
    this.socket?.close();
    this.socket = this.cipher = null;
    this.sent.clear();
    for (const { resolve } of this.questions.splice(0)) resolve(null);
    if (this.status === "live") [this.status, this.lostAt] = ["stale", performance.now()];
    this.changed();
  }

  async lost() {
    const { status } = this, opened = this.cipher !== null, polled = this.socket instanceof Polling;
    this.drop();
    this.retry = setTimeout(() => this.connect(), status === "live" ? 100 : status === "denied" ? 10 * RETRY_MS : RETRY_MS);
    const request = new AbortController(); // one left hanging would use up one of the browser's six connections
    setTimeout(() => request.abort(), DEAD_MS);
    const answer = await fetch(`key${location.search}`, { signal: request.signal }).catch(() => null);
    if (this.status === "live" || !answer) return;
    if (answer.status === 403) this.status = "denied";
    else if (answer.status === 503 && status !== "live") this.status = "full";
    else if (this.status !== "connecting") [this.status, this.lostAt] = ["stale", performance.now()];
    this.changed();
    if (answer.status !== 403 && !opened) this.polls = !polled; // the table is there, so try the other way
  }

  hello() {
    this.send({ type: "hello", token: this.plainToken || this.token, lang: this.lang, view, now: Date.now(), zone: -new Date().getTimezoneOffset() });
    this.sendPending();
  }

  /** It is dropped if there is no link. @param {object} message */
  send(message) {
    if (this.cipher) this.socket?.send(JSON.stringify(this.cipher.encrypt(JSON.stringify(message))));
  }

  /** The table's answer, or null if the link is lost first. @param {string} type @param {object} fields */
  ask(type, fields = {}) {
    this.send({ type, ...fields });
    return new Promise((resolve) => this.cipher ? this.questions.push({ type, resolve }) : resolve(null));
  }

  /** @param {import("./page.js").Order} order @param {string} label what to call it while it waits */
  order(order, label) {
    pending.save([...pending.all(), { order: { ...order, id: random(ID_BYTES) }, label, sent: false }]);
    this.sendPending();
  }

  /** Each new socket carries them all again, in order. The table counts each once. */
  sendPending() {
    if (!this.cipher || this.plainToken) return;
    const orders = pending.all();
    pending.save(orders.map((each) => ({ ...each, sent: true })));
    for (const { order } of orders) {
      if (!this.sent.has(order.id)) this.send(order);
      this.sent.add(order.id);
    }
  }
}
