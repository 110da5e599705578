package dev.workboard.demo;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Fills the demo's board with the cards for a small shop's checkout. A label tells the worker how to end a card. */
final class DemoProject {
    private final Backend backend;

    private DemoProject(Backend backend) {
        this.backend = backend;
    }

    static void seed(Backend backend) {
        new DemoProject(backend).addCards();
        ObjectNode board = params().put("id", "shop")
                .put("name", "Shop checkout")
                .put("description", "Take payments by card and bank transfer.");
        board.putObject("orchestration").put("autoDispatch", true).put("maxRunning", 3);
        backend.call(Rpcs.UPSERT_BOARD, board);
    }

    private void addCards() {
        String design = card(
                "Design the checkout API",
                "architect",
                "ready",
                "high",
                "design",
                "Endpoints, errors and idempotency for placing an order.");
        String payments = card(
                "Take card payments",
                "backend",
                "todo",
                "high",
                "payments",
                "Authorise, capture and refund. Never store a card number.",
                design);
        String form = card(
                "Build the checkout form",
                "frontend",
                "todo",
                "normal",
                "ui",
                "Address and payment steps, usable by keyboard.",
                design);
        card(
                "Take bank transfers",
                "backend",
                "todo",
                "normal",
                "payments," + DemoWorker.BLOCKS,
                "SEPA, through the provider's sandbox.",
                design);
        String tests = card(
                "Test a whole purchase",
                "qa",
                "todo",
                "normal",
                "tests",
                "From an empty basket to the receipt, in a real browser.",
                payments,
                form);
        card(
                "Write the release notes",
                "writer",
                "todo",
                "low",
                "docs," + DemoWorker.QUITS,
                "What changes for shop owners.",
                tests);
        card(
                "Fix rounding in the basket total",
                "frontend",
                "ready",
                "urgent",
                "bug",
                "Three items at 0.10 add up to 0.30000000000000004.");
        card("Gift vouchers?", null, "triage", "low", "idea", "Two customers have asked.");
    }

    private String card(
            String title,
            @Nullable String agent,
            String status,
            String priority,
            String labels,
            String notes,
            String... parents) {
        return backend.read(
                        Rpcs.CREATE,
                        params().put("title", title)
                                .put("boardId", "shop")
                                .put("agentId", agent)
                                .put("status", status)
                                .put("priority", priority)
                                .put("labels", labels)
                                .put("notes", notes)
                                .put("parents", String.join(",", parents)))
                .id();
    }
}
