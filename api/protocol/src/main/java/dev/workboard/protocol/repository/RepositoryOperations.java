package dev.workboard.protocol.repository;

import dev.workboard.node.config.LiveSettings;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.query.board.ListBoards;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Lists the repositories of the settings, so that a client can tell where a board's cards land. */
public final class RepositoryOperations implements OperationGroup {
    private record RepositoryView(String name, String url, String branch) {}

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
                        "`{repositories: [{name, url, branch}]}`. A `url` comes without its user, password and query. A limited key gets only the repositories of its boards.");
    }

    private CompletableFuture<?> list(Invocation call) {
        boolean limited = call.caller().actor().boardAccess().isLimited();
        return call.ask(new ListBoards())
                .thenApply(boards -> Map.of(
                        "repositories",
                        settings.now().repositories().entrySet().stream()
                                .filter(named -> !limited || anyLandsIn(boards, named.getKey()))
                                .sorted(Map.Entry.comparingByKey())
                                .map(named -> new RepositoryView(
                                        named.getKey(),
                                        withoutCredentials(named.getValue().url()),
                                        named.getValue().branch()))
                                .toList()));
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
