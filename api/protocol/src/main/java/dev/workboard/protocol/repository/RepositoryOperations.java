package dev.workboard.protocol.repository;

import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.ListBoards;
import dev.workboard.query.gate.ReadRepository;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Lists the repositories of the settings, so that a client can tell where a board's cards land. */
public final class RepositoryOperations implements OperationGroup {
    /** {@code failing} names the steps that failed in its latest baseline, if any did. */
    public record RepositoryView(
            String name,
            String url,
            String branch,
            @Nullable List<String> failing,
            @Nullable List<String> checks) {}

    private final LiveSettings settings;

    public RepositoryOperations(LiveSettings settings) {
        this.settings = settings;
    }

    public static void declare(Declarations<RepositoryOperations> all) {
        all.read(Signature.NONE, RepositoryOperations::list)
                .withinBoards()
                .answering(Answer.listing("repositories", RepositoryView.class))
                .method(
                        "repositories.list",
                        "`{repositories: [{name, url, branch, failing?, checks?}]}`. `checks` names them, unless runners have them. `failing` names the setup or the checks that failed in the latest baseline. A `url` comes without its user, password and query. A limited key gets only the repositories of its boards.");
    }

    private CompletableFuture<?> list(Invocation call) {
        boolean limited = call.caller().actor().boardAccess().isLimited();
        return call.ask(new ListBoards()).thenCompose(boards -> {
            List<CompletableFuture<RepositoryView>> views = settings.now().repositories().entrySet().stream()
                    .filter(named -> !limited || anyLandsIn(boards, named.getKey()))
                    .sorted(Map.Entry.comparingByKey())
                    .map(named -> call.ask(new ReadRepository(named.getKey()))
                            .thenApply(state -> new RepositoryView(
                                    named.getKey(),
                                    withoutCredentials(named.getValue().url()),
                                    named.getValue().branch(),
                                    failingIn(state),
                                    named.getValue().checksOnRunners()
                                            ? null
                                            : List.copyOf(
                                                    named.getValue().checks().keySet()))))
                    .toList();
            return CompletableFuture.allOf(views.toArray(CompletableFuture[]::new))
                    .thenApply(done -> Map.of(
                            "repositories",
                            views.stream().map(CompletableFuture::join).toList()));
        });
    }

    private static @Nullable List<String> failingIn(RepositoryState state) {
        return state.latest(settings -> true, baseline -> true)
                .map(RepositoryState.Baseline::result)
                .filter(result -> !result.passed())
                .map(result -> result.checks().stream()
                        .filter(check -> !check.passed())
                        .map(CheckResult::name)
                        .toList())
                .orElse(null);
    }

    private static boolean anyLandsIn(List<BoardSummary> boards, String repository) {
        return boards.stream()
                .map(BoardSummary::policy)
                .anyMatch(policy -> policy != null && repository.equals(policy.repository()));
    }

    /** A token may stand in the place of the user or in the query, so those go with the password. */
    private static String withoutCredentials(String url) {
        return url.startsWith("/") || url.startsWith("file://")
                ? url
                : url.replaceFirst("(?s)^(.*?://)?.*@", "$1").replaceFirst("(?s)\\?.*", "");
    }
}
