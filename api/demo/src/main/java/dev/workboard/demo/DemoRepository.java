package dev.workboard.demo;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNull;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpcs;
import dev.workboard.delivery.git.Git;
import dev.workboard.query.card.CardView;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The demo's gated board, on a real repository: its cards fail a check, ask, conflict and wait for the viewer. */
final class DemoRepository {
    static final String NAME = "till";
    static final String REVIEWER = "reviewer";
    static final String TOTAL = "Add up the basket";
    static final String CURRENCY = "Show the currency";
    static final String GREETING = "Greet the customer";
    static final String HOURS = "Show the opening hours";
    static final String LIMIT = "Raise the payment limit";

    private DemoRepository() {}

    /** Makes the repository, and returns its settings. */
    static Map<String, Object> create(Path folder) {
        try (InputStream check = requireNonNull(DemoRepository.class.getResourceAsStream("till.sh"))) {
            Git git = new Git(Files.createDirectories(folder)).with(Map.of("GIT_CONFIG_GLOBAL", "/dev/null"));
            Files.copy(check, folder.resolve("test.sh"));
            Files.writeString(folder.resolve("banner.txt"), "The shop\n");
            Files.writeString(folder.resolve("limits.json"), "{\n  \"payment\": 500\n}\n");
            git.run("init", "--quiet", "--initial-branch=main");
            git.run("add", ".");
            git.run(
                    "-c",
                    "user.name=Workboard",
                    "-c",
                    "user.email=workboard@workboard.invalid",
                    "commit",
                    "--quiet",
                    "-m",
                    "Begin the till");
            return Map.of(
                    "url",
                    folder.toString(),
                    "checks",
                    Map.of("test", List.of("sh", "test.sh")),
                    "protected",
                    List.of("limits.json", "test.sh"));
        } catch (IOException e) {
            throw new CommandFailure("The demo needs Git for its repository: " + e.getMessage(), e);
        }
    }

    static void seed(Backend backend) {
        Map.of(TOTAL, "ledger", CURRENCY, "ledger", GREETING, "counter", HOURS, "signs", LIMIT, "signs")
                .entrySet()
                .stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(card -> backend.call(
                        Rpcs.CREATE,
                        params().put("title", card.getKey())
                                .put("agentId", card.getValue())
                                .put("boardId", NAME)
                                .put("status", "ready")));
        ObjectNode board = params().put("id", NAME)
                .put("name", "Till")
                .put("description", "Each card ends as a checked, reviewed commit.");
        board.putObject("orchestration").put("autoDispatch", true).put("maxRunningPerOwner", 2);
        board.putObject("policy").put("repository", NAME).put("review", "any").put("reviewer", REVIEWER);
        backend.call(Rpcs.UPSERT_BOARD, board);
    }

    /** Does a card's work in the present folder, as an agent would. It returns a question if it cannot yet. */
    static Optional<String> work(CardView card) throws IOException {
        boolean mending = card.change() != null;
        switch (card.title()) {
            case TOTAL ->
                Files.writeString(
                        Path.of("total.sh"),
                        "# Adds up prices.\ntotal=0\nfor price in \"$@\"; do\n  total=$((" + (mending ? "total + " : "")
                                + "price))\ndone\necho \"$total\"\n");
            case GREETING ->
                Files.writeString(
                        Path.of("banner.txt"),
                        mending ? "Welcome to the shop, open from 9 to 6\n" : "Welcome to the shop\n");
            case HOURS ->
                Files.writeString(
                        Path.of("banner.txt"),
                        mending ? "Welcome to the shop, open from 9 to 6\n" : "The shop, open from 9 to 6\n");
            case LIMIT -> Files.writeString(Path.of("limits.json"), "{\n  \"payment\": 5000\n}\n");
            case CURRENCY -> {
                if (card.answeredQuestions().isEmpty()) {
                    return Optional.of("Which currency do the prices have?");
                }
                Files.writeString(
                        Path.of("currency.txt"),
                        requireNonNull(card.answeredQuestions().get(0).answer()).text() + "\n");
            }
            default ->
                Files.writeString(
                        Path.of("wishes.txt"),
                        card.title() + "\n",
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
        }
        return Optional.empty();
    }
}
