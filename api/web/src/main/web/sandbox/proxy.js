// This script runs in the sandbox's outer frame. It receives a widget's HTML from the host (the Workboard page), loads
// it into an inner frame that has no origin, and relays messages between the two.
(() => {
  const SANDBOX_PREFIX = "ui/notifications/sandbox-";
  const frame = document.createElement("iframe");
  // Without allow-forms a form fires no submit event. The content security policy keeps it from going anywhere.
  frame.sandbox.add("allow-scripts", "allow-forms");
  frame.title = "Widget";

  /** This is the origin that sent the HTML. From then on, the widget's messages go only there. */
  let host = "";

  /** @param {string} name
   * @param {object} params */
  const postToHost = (name, params) =>
    parent.postMessage({ jsonrpc: "2.0", method: SANDBOX_PREFIX + name, params }, host || "*");

  addEventListener("message", ({ source, origin, data, ports }) => {
    const own = String(data?.method).startsWith(SANDBOX_PREFIX) ? data.method.slice(SANDBOX_PREFIX.length) : undefined;
    if (source === frame.contentWindow) {
      if (own === undefined) parent.postMessage(data, host, [...ports]);
    } else if (source === parent && own === "resource-ready" && !host) {
      host = origin;
      document.documentElement.style.colorScheme = data.params.theme ?? "";
      frame.onload = () => postToHost("resource-loaded", { renderId: data.params.renderId });
      frame.srcdoc = data.params.html;
      document.body.append(frame);
    } else if (source === parent && origin === host) {
      // The browser marks this frame as activated only after a real click or key press in the widget. The answer comes
      // from here, because the widget could lie about it.
      if (own === "activation-query")
        postToHost("activation", { id: data.params.id, active: navigator.userActivation.isActive });
      else if (own === "theme") document.documentElement.style.colorScheme = data.params.theme;
      else if (own === undefined) frame.contentWindow?.postMessage(data, "*");
    }
  });
  postToHost("proxy-ready", {});
})();
