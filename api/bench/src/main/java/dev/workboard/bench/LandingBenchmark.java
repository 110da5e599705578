package dev.workboard.bench;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.delivery.git.Git;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Measures the gate on real repositories, with a worker that writes one file and a check that only looks for a bad one. */
public final class LandingBenchmark {
    private static final int CHANGES = 50;
    private static final int FILES = 10_000;
    private static final int TIMED_LANDINGS = 5;
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final String WORKER =
            "case $(head -n 1) in *Bad) touch bad ;; *) date >\"$WORKBOARD_CARD_ID\" ;; esac";

    private final Path folder;
    private final ProgressMeter meter;

    public LandingBenchmark(Path folder, ProgressMeter meter) {
        this.folder = folder;
        this.meter = meter;
    }

    public List<List<String>> run() throws IOException {
        DataFolder data = DataFolder.open(folder.resolve("data"), Map.of());
        meter.at("Making the repositories", 0, 0);
        JsonMapper.shared()
                .writeValue(
                        data.settings(),
                        Map.of(
                                "runtime",
                                Map.of("command", List.of("sh", "-c", WORKER)),
                                "repositories",
                                Map.of("small", repository("small", 10), "large", repository("large", FILES))));
        try (ServerProcess server = new ServerProcess(data)) {
            Backend backend = server.backend();
            List<List<String>> table = new ArrayList<>(List.of(List.of("THE GATE", "")));
            table.addAll(manyAtOnce(backend));
            table.addAll(oneByOne(backend));
            return table;
        }
    }

    /** The merge queue's checks are told from the others by their folder. */
    private Map<String, Object> repository(String name, int files) throws IOException {
        Path checkout = Files.createDirectories(folder.resolve(name));
        for (int number = 0; number < files; number++) {
            Files.writeString(
                    Files.createDirectories(checkout.resolve("part" + number / 100))
                            .resolve(number + ".txt"),
                    (number + " is a line of text.\n").repeat(50));
        }
        Git git = new Git(checkout).with(Map.of("GIT_CONFIG_GLOBAL", "/dev/null"));
        git.run("init", "--quiet", "--initial-branch=main");
        git.run("add", ".");
        git.run(
                "-c",
                "user.name=Workboard",
                "-c",
                "user.email=workboard@workboard.invalid",
                "-c",
                "gc.autoDetach=false",
                "commit",
                "--quiet",
                "-m",
                "Begin");
        return Map.of(
                "url",
                checkout.toString(),
                "checks",
                Map.of(
                        "test",
                        List.of(
                                "sh",
                                "-c",
                                "basename \"$PWD\" >>\"$0\"; test ! -e bad || test \"${PWD##*/}\" != queue-small",
                                folder.resolve("checks.log").toString())));
    }

    /** The changes wait for a review, and all enter the queue at once when the board no longer asks for one. The bad one fails only there. */
    private List<List<String>> manyAtOnce(Backend backend) throws IOException {
        setUp(backend, "small", "human");
        for (int number = 1; number <= CHANGES; number++) {
            create(backend, "small", number == 2 * CHANGES / 3 ? "Bad" : "Good");
        }
        await(backend, "small", "in_review"::equals);
        long started = System.nanoTime();
        setUp(backend, "small", "none");
        long landed = await(backend, "small", state -> state.equals("landed") || state.equals("returned")).stream()
                .filter(card -> card.path("change").has("landedCommit"))
                .count();
        return List.of(
                List.of(
                        CHANGES + " changes wait at once, one of them bad",
                        landed + " landed in "
                                + Duration.ofNanos(System.nanoTime() - started).toMillis() + " ms"),
                List.of(
                        "runs of the queue's checks",
                        String.valueOf(Collections.frequency(
                                Files.readAllLines(folder.resolve("checks.log")), "queue-small"))));
    }

    private List<List<String>> oneByOne(Backend backend) {
        setUp(backend, "large", "none");
        List<Long> shares = new ArrayList<>();
        for (int number = 0; number <= TIMED_LANDINGS; number++) {
            String id = create(backend, "large", "Good");
            await(backend, "large", "landed"::equals);
            JsonNode card =
                    backend.call("workboard.cards.get", params().put("id", id)).path("card");
            long checks = card.at("/change/checks")
                    .valueStream()
                    .mapToLong(check -> check.path("durationMs").asLong())
                    .sum();
            shares.add(card.at("/change/since").asLong()
                    - card.at("/metadata/attempts/0/endedAt").asLong()
                    - checks);
        }
        List<Long> later = shares.stream().skip(1).sorted().toList();
        return List.of(
                List.of(
                        "submission to landing in " + FILES + " files, without the checks",
                        "median " + later.get(later.size() / 2) + " ms, most " + later.get(later.size() - 1) + " ms"),
                List.of("the same for the first, which makes the checkouts", shares.get(0) + " ms"));
    }

    private static void setUp(Backend backend, String name, String review) {
        ObjectNode board = params().put("id", name);
        board.putObject("orchestration").put("autoDispatch", true);
        board.putObject("policy").put("repository", name).put("review", review).put("maxRounds", 0);
        backend.call("workboard.boards.upsert", board);
    }

    private static String create(Backend backend, String board, String title) {
        return backend.call(
                        "workboard.cards.create",
                        params().put("title", title).put("boardId", board).put("status", "ready"))
                .at("/card/id")
                .asString();
    }

    private List<JsonNode> await(Backend backend, String board, Predicate<String> state) {
        for (long start = System.nanoTime();
                System.nanoTime() - start < PATIENCE.toNanos();
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos())) {
            List<JsonNode> cards = backend.call("workboard.cards.list", params().put("boardId", board))
                    .path("cards")
                    .valueStream()
                    .toList();
            long reached = cards.stream()
                    .filter(card -> state.test(card.at("/change/state").asString("")))
                    .count();
            meter.at("Landing", reached, cards.size());
            if (reached == cards.size()) {
                return cards;
            }
        }
        throw new CommandFailure(
                "The benchmark's changes did not pass the gate within " + PATIENCE.toMinutes() + " minutes.", null);
    }
}
