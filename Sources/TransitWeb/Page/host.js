// The MCP Apps protocol: JSON-RPC with the window that frames this page.

class Host {
  #waiting = new Map();
  #lastID = 0;

  // `listeners` has a function for each notification that matters.
  constructor(listeners) {
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || data?.jsonrpc !== "2.0") return;
      if (data.method === undefined) this.#settle(data);
      else if (data.id === undefined) listeners[data.method]?.(data.params ?? {});
      else if (["ui/resource-teardown", "ping"].includes(data.method)) this.#send({ id: data.id, result: {} });
      else this.#send({ id: data.id, error: { code: -32601, message: `There is no method ${data.method}.` } });
    });
  }

  // Shakes hands, and returns the host's context.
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

  request(method, params) {
    return new Promise((resolve, reject) => {
      this.#waiting.set(++this.#lastID, { resolve, reject });
      this.#send({ id: this.#lastID, method, params });
    });
  }

  async callTool(name, input) {
    return Host.unpack(await this.request("tools/call", { name, arguments: input }));
  }

  // A tool's result and what the page needs beside it. Throws the hint of a tool that failed.
  static unpack({ isError, content, structuredContent, _meta }) {
    const text = content?.[0]?.text ?? "The tool gave no result.";
    const body = structuredContent ?? (text.startsWith("{") ? JSON.parse(text) : undefined);
    if (isError || !body) throw new Error(body?.hint ?? text);
    return { result: body, view: _meta?.["transit/view"] ?? { tasks: {} } };
  }

  #settle({ id, result, error }) {
    if (error) this.#waiting.get(id)?.reject(new Error(error.message));
    else this.#waiting.get(id)?.resolve(result ?? {});
    this.#waiting.delete(id);
  }

  #send(message) {
    parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  }
}

