// The sandbox's page. It puts the HTML that the host hands it into a frame with no origin, and passes messages on.
(() => {
  const OWN = "ui/notifications/sandbox-";
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  frame.title = "Widget";

  /** Whoever hands over the HTML is the host from then on. */
  let host = "";

  /** @param {string} name
   * @param {object} params */
  const tell = (name, params) => parent.postMessage({ jsonrpc: "2.0", method: OWN + name, params }, host || "*");

  addEventListener("message", ({ source, origin, data, ports }) => {
    const own = String(data?.method).startsWith(OWN) ? data.method.slice(OWN.length) : undefined;
    if (source === frame.contentWindow) {
      if (own === undefined) parent.postMessage(data, host, [...ports]);
    } else if (source === parent && own === "resource-ready" && !host) {
      host = origin;
      frame.onload = () => tell("resource-loaded", { renderId: data.params.renderId });
      frame.srcdoc = data.params.html;
      document.body.append(frame);
    } else if (source === parent && origin === host) {
      // Only a click or key in the widget activates this page, and the widget cannot speak for it.
      if (own === "activation-query")
        tell("activation", { id: data.params.id, active: navigator.userActivation.isActive });
      else if (own === undefined) frame.contentWindow?.postMessage(data, "*");
    }
  });
  tell("proxy-ready", {});
})();
