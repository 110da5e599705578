package dev.workboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.dashboards.ContentSecurityPolicy;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jsoup.nodes.Entities;

/** The pages that the server makes for widgets. */
final class WidgetDocuments {
    private static final String STYLES = file("widget.css");
    private static final String BRIDGE = file("bridge.js");

    /**
     * The page on the sandbox's port that frames a widget. Anybody may load it, since it holds no data and no
     * credential.
     */
    static final String SANDBOX = "<!doctype html><meta charset=\"utf-8\"><title>Widget</title><style>"
            + file("proxy.css") + "</style><body><script>" + file("proxy.js") + "</script>";

    private WidgetDocuments() {}

    /**
     * Wraps a widget's HTML in a page with the shared styles and the bridge script. The policy is repeated in a meta
     * tag, because the response's headers are lost when the page is handed to the sandbox.
     */
    static String widget(String title, ContentSecurityPolicy policy, byte[] html) {
        return "<!doctype html><html><head><meta charset=\"utf-8\"><meta http-equiv=\"Content-Security-Policy\" content=\""
                + policy.directives()
                + "\"><meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><title>"
                + Entities.escape(title) + "</title><style>" + STYLES + "</style><script>" + BRIDGE
                + "</script></head><body>" + new String(html, UTF_8) + "</body></html>";
    }

    private static String file(String name) {
        try (InputStream file = requireNonNull(WidgetDocuments.class.getResourceAsStream("/web/sandbox/" + name))) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
