package dev.workboard.demo;

import static dev.workboard.client.Rpc.params;
import static java.util.stream.Collectors.joining;

import dev.workboard.client.Backend;
import dev.workboard.client.RemoteBackend;
import dev.workboard.client.Rpcs;
import dev.workboard.node.config.DataFolder;
import dev.workboard.query.card.CardView;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** A real worker process that follows a script, so that the demo needs no model. */
public final class DemoWorker {
    static final String BLOCKS = "needs-credentials";
    static final String QUITS = "needs-review";

    private final Backend backend = new RemoteBackend(
            System.getenv("WORKBOARD_URL"), System.getenv("WORKBOARD_TOKEN"), RemoteBackend.CallOptions.DEFAULT);

    private DemoWorker() {}

    /** Makes this class the folder's worker command. The settings are written as JSON, which is valid YAML. */
    static void configure(DataFolder folder) {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(joining(File.pathSeparator));
        List<String> command = List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                DemoWorker.class.getName());
        JsonMapper.shared()
                .writeValue(
                        folder.settings(),
                        Map.of(
                                "runtime",
                                Map.of("command", command),
                                "repositories",
                                Map.of(
                                        DemoRepository.NAME,
                                        DemoRepository.create(folder.path().resolve(DemoRepository.NAME)))));
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        System.out.println("Read a prompt of " + System.in.readAllBytes().length + " bytes.");
        new DemoWorker().work();
    }

    private void work() throws IOException, InterruptedException {
        CardView card = Rpcs.CARD.read(use("read", params()));
        if ("review".equals(System.getenv("WORKBOARD_ROLE"))) {
            use("approve", params().put("comment", "It does what the card asks."));
        } else if (card.board().equals(DemoRepository.NAME)) {
            change(card);
        } else {
            pretend(card);
        }
    }

    private void change(CardView card) throws IOException {
        Optional<String> question = DemoRepository.work(card);
        if (question.isPresent()) {
            use("ask", params().put("question", question.get()).put("options", "EUR,USD"));
        } else {
            use("complete", params().put("summary", "Done, and all tests pass."));
        }
    }

    private void pretend(CardView card) throws InterruptedException {
        List<String> labels = card.labels();
        for (String step : List.of("Read the card and its parents' results.", "Made the change.")) {
            Thread.sleep(500);
            System.out.println(step);
            use("heartbeat", params().put("note", step));
        }
        if (labels.contains(BLOCKS)) {
            use(
                    "block",
                    params().put(
                                    "reason",
                                    "The provider's sandbox key has expired. Renew it, then unblock this card."));
        } else if (!labels.contains(QUITS)) {
            String proof = use("proof", params().put("label", "Scripted check"))
                    .path("proofId")
                    .asString();
            use(
                    "complete",
                    params().put("summary", "Done: " + card.title())
                            .put("proofId", proof)
                            .set("proof", params().put("status", "passed")));
        }
    }

    private JsonNode use(String tool, ObjectNode args) {
        return backend.useTool(
                "workboard_" + tool,
                null,
                args.put("id", System.getenv("WORKBOARD_CARD_ID"))
                        .put("token", System.getenv("WORKBOARD_CLAIM_TOKEN")));
    }
}
