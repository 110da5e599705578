package dev.workboard.demo;

import static dev.workboard.client.Rpc.params;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.client.Backend;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import tools.jackson.databind.node.ObjectNode;

/** Fills the demo's dashboard with a widget that is live, one that awaits a grant, and one that the page draws itself. */
final class DemoDashboard {
    private static final String AGENT = "architect";

    private DemoDashboard() {}

    static void seed(Backend backend) {
        show(backend, "progress", "Progress", "workboard.cards.list");
        backend.call(
                "board.widget.grant",
                params().put("sessionKey", "agent:" + AGENT + ":main")
                        .put("name", "progress")
                        .put("decision", "granted"));
        show(backend, "launcher", "Start ready work", "workboard.dispatch");
        ObjectNode board = params().put("action", "widget_put")
                .put("name", "board")
                .put("title", "Shop checkout")
                .put("pluginKind", "workboard:board")
                .put("size", "xl");
        board.putObject("props").put("boardId", "shop");
        backend.useTool("dashboard", AGENT, board);
    }

    private static void show(Backend backend, String name, String title, String tool) {
        try (InputStream page = requireNonNull(DemoDashboard.class.getResourceAsStream(name + ".html"))) {
            ObjectNode widget = params().put("name", name)
                    .put("title", title)
                    .put("pin", true)
                    .put("widget_code", new String(page.readAllBytes(), UTF_8));
            widget.putObject("capabilities").putArray("tools").add(tool);
            backend.useTool("show_widget", AGENT, widget);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
