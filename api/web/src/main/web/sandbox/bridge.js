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

  // A form has nowhere to go, so its submit event is all that there is to it.
  addEventListener("submit", (event) => {
    if (/** @type {HTMLFormElement} */ (event.target).getAttribute("method") !== "dialog") event.preventDefault();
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

  /** Measures the content, with the positioned elements that add nothing to the body's own height. */
  const contentHeight = () =>
    [...document.querySelectorAll("body > *, body > * > *")]
      .slice(0, 500)
      .filter((element) => ["absolute", "fixed"].includes(getComputedStyle(element).position))
      .reduce(
        (height, element) => Math.max(height, Math.ceil(element.getBoundingClientRect().bottom + scrollY)),
        document.body.offsetHeight,
      );

  /** The host sizes frames in rows of about this many pixels. */
  const ROW = 68;
  let last = { width: 0, frame: 0, content: 0 };
  /** This is the latest height that clearly was not the frame's own. @type {number | undefined} */
  let ownHeight;
  let fillsFrame = false;

  /** Content that grows with its frame, as with `100vh`, would make the frame grow for ever. It reports no height. */
  function reportHeight() {
    const now = { width: innerWidth, frame: innerHeight, content: contentHeight() };
    if (fillsFrame || JSON.stringify(now) === JSON.stringify(last)) return;
    fillsFrame =
      now.width === last.width &&
      last.frame > 0 &&
      now.frame !== last.frame &&
      Math.abs(now.content - last.content - (now.frame - last.frame)) < 1;
    if (!fillsFrame && Math.abs(now.content - now.frame) > ROW) ownHeight = now.content;
    last = now;
    postToHost("size", { height: fillsFrame ? ownHeight : now.content });
  }

  addEventListener("DOMContentLoaded", () => {
    const observer = new ResizeObserver(reportHeight);
    for (const element of [document.body, ...document.body.children]) observer.observe(element);
    addEventListener("resize", reportHeight);
  });
  postToHost("bridge-port-offer", {}, [offered]);
  postToHost("bridge-ready");
})();
