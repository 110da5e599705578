package dev.workboard.protocol;

import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.access.Scope;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.access.Identity;
import dev.workboard.protocol.agent.AgentOperations;
import dev.workboard.protocol.board.BoardOperations;
import dev.workboard.protocol.card.PlanOperations;
import dev.workboard.protocol.card.ReadOperations;
import dev.workboard.protocol.card.RecordOperations;
import dev.workboard.protocol.card.WorkOperations;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.catalog.Operations;
import dev.workboard.protocol.history.HistoryOperations;
import dev.workboard.protocol.key.KeyOperations;
import dev.workboard.protocol.notification.NotificationOperations;
import dev.workboard.protocol.plan.PlanReviewOperations;
import dev.workboard.protocol.session.SessionOperations;
import dev.workboard.protocol.session.SessionsBoardOperations;
import dev.workboard.protocol.testing.AnswerTypes;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.protocol.testing.TestClient;
import dev.workboard.testkit.TestNode;
import dev.workboard.workers.fleet.Runners;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import tools.jackson.databind.json.JsonMapper;

/** A catalog on a real log and its views, with no transport. It lacks the operations that start workers or need Git. */
public final class TestCatalog extends TestClient implements AutoCloseable {
    private static final Operations OPERATIONS = new Operations()
            .with(ReadOperations::declare)
            .with(PlanOperations::declare)
            .with(WorkOperations::declare)
            .with(RecordOperations::declare)
            .with(PlanReviewOperations::declare)
            .with(BoardOperations::declare)
            .with(NotificationOperations::declare)
            .with(SessionsBoardOperations::declare)
            .with(AgentOperations.class, AgentOperations::declare)
            .with(HistoryOperations.class, HistoryOperations::declare)
            .with(SessionOperations.class, SessionOperations::declare)
            .with(KeyOperations.class, KeyOperations::declare);

    public final TestNode node;
    private final GatewayLink link;
    private final Credentials credentials;
    private final Catalog catalog;

    public TestCatalog(Path data) {
        node = new TestNode(data, Map.of());
        link = new GatewayLink(
                node.settings,
                node.folder,
                node.clock,
                node.log,
                node.writer,
                node.cluster,
                new Broadcaster(node.cluster),
                node.scheduler);
        credentials = new Credentials(TOKEN, node.settings, node.clock, node.log);
        catalog = new Catalog(
                OPERATIONS,
                List.of(
                        new AgentOperations(node.settings),
                        new HistoryOperations(node.views),
                        new SessionOperations(link),
                        new KeyOperations(() -> CompletableFuture.completedFuture(null))),
                node.log,
                node.writer,
                node.queries,
                node.clock,
                node.cluster,
                link,
                new Runners(node.log, node.clock),
                node.settings);
    }

    @Override
    public Reply send(String token, String method, String params) {
        // The schemas describe whole answers.
        return reply(method, !params.contains("\"brief\":true"), () -> {
            Caller caller = identify(token).operator(Scope.ALL);
            Object answer = catalog.call(method, caller, JsonMapper.shared().readTree(params))
                    .join();
            return new String(Wire.write(answer), UTF_8);
        });
    }

    /** Calls {@code workboard_<tool>} as an agent. The reply holds the tool's own answer. */
    public Reply tool(String token, String agentId, String tool, Object... args) {
        String name = "workboard_" + tool;
        return reply(
                name,
                false,
                () -> catalog.useTool(
                                name,
                                identify(token).agent(agentId, null),
                                JsonMapper.shared().valueToTree(map(args)),
                                false)
                        .join());
    }

    private Identity identify(String token) {
        return credentials.identify(token, "127.0.0.1");
    }

    private static Reply reply(String operation, boolean hasSchema, Supplier<String> call) {
        try {
            Reply reply = new Reply(200, call.get());
            if (hasSchema && OPERATIONS.isMethod(operation)) {
                AnswerTypes.check(operation, reply);
            }
            return reply;
        } catch (CompletionException | Failure.Rejection refused) {
            Failure failure = Failure.of(refused);
            return new Reply(failure.status(), new String(Wire.write(Map.of("error", failure)), UTF_8));
        }
    }

    @Override
    public void close() {
        link.close();
        node.close();
    }
}
