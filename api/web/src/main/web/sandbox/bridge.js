// This script runs inside a widget's frame before the widget's own code, and defines window.openclaw. The widget could
// tamper with it, so the host (the Workboard page around the frame) checks every request again.
(() => {
  const PREFIX = "openclaw:widget-";
  const HOST_TIMEOUT_MS = 5000;
  const { port1: port, port2: offered } = new MessageChannel();

  /** @type {Map<string, {resolve: (result: unknown) => void, reject: (error: Error) => void}>} */
  const pendingRequests = new Map();
  let lastId = 0;
  let ticket = "";
  /** @type {string | null} */
  let baseUrl = null;
  /** @type {(value?: unknown) => void} */
  let initialised = () => {};
  const ready = new Promise((resolve) => (initialised = resolve));

  /** @param {string} type
   * @param {object} [fields]
   * @param {Transferable[]} [transfer] */
  const postToHost = (type, fields, transfer) => parent.postMessage({ type: PREFIX + type, ...fields }, "*", transfer);

  /** @param {string} method
   * @param {object} params */
  const request = (method, params) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => reject(new Error("The page around this widget does not answer.")),
        ticket ? 0x7fffffff : HOST_TIMEOUT_MS,
      );
      ready
        .then(() => {
          clearTimeout(timer);
          const id = String(++lastId);
          pendingRequests.set(id, { resolve, reject });
          port.postMessage({ type: "openclaw:widget-bridge-request", id, method, params, ticket });
        })
        .catch(reject);
    });

  port.onmessage = ({ data }) => {
    if (data.type === `${PREFIX}host-init`) {
      ticket = data.ticket;
      baseUrl = data.controlUiBaseUrl ?? null;
      port.postMessage({ type: `${PREFIX}host-init-ack`, ticket });
      initialised();
    } else if (data.type === `${PREFIX}bridge-response`) {
      if (data.ok) pendingRequests.get(data.id)?.resolve(data.result);
      else pendingRequests.get(data.id)?.reject(new Error(data.error));
      pendingRequests.delete(data.id);
    }
  };

  const sendPrompt = (/** @type {unknown} */ text) => request("prompt.send", { text });
  const { freeze } = Object;
  Object.defineProperty(window, "sendPrompt", { value: sendPrompt });
  Object.defineProperty(window, "openclaw", {
    value: freeze({
      prompt: freeze({ send: sendPrompt }),
      state: freeze({ emit: (/** @type {unknown} */ payload) => request("state.emit", { payload }) }),
      data: freeze({
        read: (/** @type {string} */ bindingId, /** @type {unknown} */ params) =>
          request("data.read", { bindingId, params }),
      }),
      action: freeze({
        run: (/** @type {string} */ action, /** @type {unknown} */ params) => request("action.run", { action, params }),
      }),
      cron: freeze({ trigger: (/** @type {string} */ jobId) => request("cron.trigger", { jobId }) }),
      host: freeze({
        get controlUiBaseUrl() {
          return baseUrl;
        },
      }),
    }),
  });

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.type !== `${PREFIX}theme`) return;
    const { style } = document.documentElement;
    style.colorScheme = data.mode;
    for (const [name, value] of Object.entries(data.tokens)) style.setProperty(`--${name}`, value);
  });

  // Following a link would replace the widget, so the host opens it in a tab of its own.
  addEventListener("click", (event) => {
    const href = event.target instanceof Element ? event.target.closest("a[href]")?.getAttribute("href") : undefined;
    if (typeof href !== "string" || event.defaultPrevented) return;
    event.preventDefault();
    if (href.startsWith("#")) document.getElementById(href.slice(1))?.scrollIntoView();
    else request("host.open", { url: href });
  });

  let reportsLeft = 3;
  /** @param {unknown} message
   * @param {object} [where] */
  const report = (message, where) =>
    reportsLeft-- > 0 && postToHost("runtime-error", { message: String(message).slice(0, 500), ...where });
  addEventListener("error", ({ message, filename, lineno, colno }) =>
    report(message, { source: filename, line: lineno, column: colno }),
  );
  addEventListener("unhandledrejection", ({ reason }) => report(reason?.message ?? reason));

  addEventListener("DOMContentLoaded", () =>
    new ResizeObserver(() => postToHost("size", { height: document.body.offsetHeight })).observe(document.body),
  );
  postToHost("bridge-port-offer", {}, [offered]);
  postToHost("bridge-ready");
})();
