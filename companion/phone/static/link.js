// Keeps the phone joined to the table, through sleep, lost Wi-Fi and restarts.

const PING_MS = 3000;
const DEAD_MS = 8000;
const RETRY_MS = 1000;
const UNREADABLE = [1007, 1009]; // sending the same again would only close the next socket too

/** Browsers refuse storage in some private modes; the seat then lasts as long as the page. */
export const store = {
  /** @param {string} name */
  get(name) {
    try { return localStorage.getItem(name); } catch { return null; }
  },
  /** @param {string} name @param {string} value */
  set(name, value) {
    try { localStorage.setItem(name, value); } catch { /* as above */ }
  },
};

// crypto.randomUUID needs HTTPS, which a table has not got.
const random = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** With no prototype, a stock's id can be "constructor" like any other. @param {string} _ @param {unknown} value */
const bare = (_, value) => value instanceof Object && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value;

export class Link {
  /** @param {string} lang @param {(message: import("./page.js").Incoming) => void} receive @param {() => void} changed */
  constructor(lang, receive, changed) {
    this.lang = lang;
    this.receive = receive;
    this.changed = changed;
    /** @type {"connecting" | "live" | "stale" | "denied" | "full"} */
    this.status = "connecting";
    /** Orders with no reply yet. They are sent again after a reconnect, and the table counts each once. */
    this.pending = /** @type {Map<string, import("./page.js").Pending>} */ (new Map());
    this.token = store.get("token") ?? random();
    store.set("token", this.token);
    this.heard = 0;
    this.retry = 0;
    /** @type {WebSocket | null} */
    this.socket = null;
    // iOS kills a sleeping page's socket and says nothing.
    const wake = () => document.hidden || this.reconnect();
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("online", wake);
    addEventListener("offline", () => this.lost());
    setInterval(() => {
      if (this.socket && performance.now() - this.heard > DEAD_MS) this.reconnect();
      else this.send({ type: "ping" });
    }, PING_MS);
    this.connect();
  }

  connect() {
    const socket = (this.socket = new WebSocket(`ws://${location.host}/table${location.search}`));
    this.heard = performance.now();
    socket.onopen = () => {
      this.hello();
      for (const each of this.pending.values()) each.sent = this.send(each.order);
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data, bare);
      this.heard = performance.now();
      if (message.type === "reply") this.pending.delete(message.id);
      if (message.type === "state") this.status = "live";
      if (message.type !== "pong") this.receive(message);
    };
    socket.onclose = ({ code }) => {
      if (UNREADABLE.includes(code)) this.pending.clear();
      this.lost();
    };
  }

  drop() {
    clearTimeout(this.retry);
    if (this.socket) this.socket.onclose = this.socket.onmessage = this.socket.onopen = null;
    this.socket?.close();
    this.socket = null;
    if (this.status === "live") this.status = "stale";
    this.changed();
  }

  reconnect() {
    this.drop();
    this.connect();
  }

  async lost() {
    const was = this.status;
    this.drop();
    this.retry = setTimeout(() => this.connect(), was === "live" ? 100 : was === "denied" ? 10 * RETRY_MS : RETRY_MS);
    const answer = await fetch(`key${location.search}`, { headers: { "X-Token": this.token } }).catch(() => null);
    if (this.status === "live" || !answer) return;
    this.status = answer.status === 403 ? "denied" : answer.status === 503 ? "full" : "stale";
    this.changed();
  }

  hello() {
    this.send({ type: "hello", token: this.token, lang: this.lang });
  }

  /** False if there is no link. @param {object} message */
  send(message) {
    const open = this.socket?.readyState === WebSocket.OPEN;
    if (open) this.socket?.send(JSON.stringify(message));
    return open;
  }

  /** @param {import("./page.js").Order} order @param {string} label what to call it while it waits */
  order(order, label) {
    const id = random();
    this.pending.set(id, { order: { ...order, id }, label, sent: this.send({ ...order, id }) });
  }
}
