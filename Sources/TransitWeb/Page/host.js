// The MCP Apps protocol: JSON-RPC with the window that frames this page.

/** @typedef {import("./types.js").Board} HostBoard */
/** @typedef {{board?: HostBoard, isList?: boolean, detail?: import("./types.js").Detail}} ToolView */

/**
 * All that the host's answers and notifications may hold.
 * @typedef {object} HostData
 * @property {{theme?: string}} [hostContext]
 * @property {string} [theme]
 * @property {Record<string, unknown>} [arguments]
 * @property {boolean} [isError]
 * @property {{text?: string}[]} [content]
 * @property {{"transit/view"?: ToolView}} [_meta]
 */

export class Host {
  /** @type {Map<number, {resolve: (data: HostData) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #lastID = 0;

  /** @param {Record<string, ((data: HostData) => unknown) | undefined>} listeners For the notifications that matter. */
  constructor(listeners) {
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || data?.jsonrpc !== "2.0") return;
      if (data.method === undefined) this.#settle(data);
      else if (data.id === undefined) listeners[data.method]?.(data.params ?? {});
      else if (["ui/resource-teardown", "ping"].includes(data.method)) this.#send({ id: data.id, result: {} });
      else this.#send({ id: data.id, error: { code: -32601, message: `There is no method ${data.method}.` } });
    });
  }

  /**
   * Shakes hands, and returns the host's context.
   * @param {string} version
   */
  async connect(version) {
    const { hostContext } = await this.request("ui/initialize", {
      appInfo: { name: "Transit", version },
      appCapabilities: {},
      protocolVersion: "2026-01-26",
    });
    this.#send({ method: "ui/notifications/initialized", params: {} });
    new ResizeObserver(() => {
      const { width, height } = document.body.getBoundingClientRect();
      const params = { width: Math.ceil(width), height: Math.ceil(height) };
      this.#send({ method: "ui/notifications/size-changed", params });
    }).observe(document.body);
    return hostContext ?? {};
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<HostData>}
   */
  request(method, params) {
    return new Promise((resolve, reject) => {
      this.#lastID += 1;
      this.#waiting.set(this.#lastID, { resolve, reject });
      this.#send({ id: this.#lastID, method, params });
    });
  }

  /**
   * @param {string} name
   * @param {object} input
   */
  async callTool(name, input) {
    return Host.unpack(await this.request("tools/call", { name, arguments: input }));
  }

  /**
   * What the page needs in order to draw a tool's result. Throws the hint of a tool that failed.
   * @param {HostData} result
   * @returns {ToolView}
   */
  static unpack({ isError, content, _meta }) {
    if (!isError) return _meta?.["transit/view"] ?? {};
    const text = content?.[0]?.text ?? "The tool gave no result.";
    throw new Error(text.startsWith("{") ? JSON.parse(text).hint : text);
  }

  /** @param {{id: number, result?: HostData, error?: {message: string}}} answer */
  #settle({ id, result, error }) {
    if (error) this.#waiting.get(id)?.reject(new Error(error.message));
    else this.#waiting.get(id)?.resolve(result ?? {});
    this.#waiting.delete(id);
  }

  /** @param {object} message */
  #send(message) {
    parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }
}
