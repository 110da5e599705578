package dev.workboard.protocol.session;

import static dev.workboard.protocol.param.Params.flag;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;
import static dev.workboard.protocol.session.SessionParams.AGENT_ID;
import static dev.workboard.protocol.session.SessionParams.KEY;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.command.card.ValuePatch;
import dev.workboard.command.session.DeleteSession;
import dev.workboard.command.session.ReportSessions;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.Text;
import dev.workboard.domain.session.Message;
import dev.workboard.domain.session.Session;
import dev.workboard.openclaw.GatewayChat;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.query.session.DescribeSession;
import dev.workboard.query.session.ListSessions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The operations that register, list and delete sessions, and report facts about them. */
public final class SessionOperations implements OperationGroup {
    private static final int TEXT = Params.LONG_TEXT;
    private static final Param<String> LABEL = text("label", TEXT, "");
    private static final Param<String> DERIVED_TITLE = text("derivedTitle", TEXT, "");
    private static final Param<Session.Kind> KIND = Params.choice("kind", Session.Kind.class, "");
    private static final Param<Session.Run> RUN = Params.choice("run", Session.Run.class, "");
    private static final Param<String> RUN_ID = text("runId", TEXT, "");
    private static final Param<Boolean> UNAVAILABLE = flag("pullRequestsUnavailable", "");
    private static final Param<Boolean> RATE_LIMITED = flag("pullRequestsRateLimited", "");
    private static final Param<Boolean> ARCHIVED = flag("archived", "");
    private static final Param<Long> LAST_ACTIVITY_AT = Params.whole("lastActivityAt", 0, "");
    private static final Param<String> PREVIEW = Params.verbatim("lastMessagePreview", "")
            .map(preview -> preview.isBlank() ? null : Text.cut(preview, 4 * TEXT));

    private static final Param<String> HEALTH = text("health", TEXT, "")
            .map(health -> SpecParams.healths(List.of(health)).get(0));
    private static final Param<String> HEADLINE = text("headline", TEXT, "");
    private static final Param<String> ASSESSMENT = text("assessment", TEXT, "");
    private static final Param<Session.Digest> DIGEST = Params.object(
                    "observerDigest", needing(HEALTH).and(HEADLINE, ASSESSMENT), "")
            .map(SessionOperations::digest);

    private static final Param<Long> NUMBER = Params.whole("number", 0, "");
    private static final Param<Session.PullRequest.State> STATE =
            Params.choice("state", Session.PullRequest.State.class, "");
    private static final Param<String> LINK = text("url", TEXT, "");
    private static final Param<String> TITLE = text("title", TEXT, "");
    private static final Param<List<Session.PullRequest>> PULL_REQUESTS = Params.objects(
                    "pullRequests", needing(NUMBER, STATE).and(LINK, TITLE), "")
            .map(all -> all.stream()
                    .map(Args::strictly)
                    .map(one -> new Session.PullRequest(
                            one.require(NUMBER), one.require(STATE), one.get(LINK), one.get(TITLE)))
                    .toList());

    private static final Param<String> PERSON_ID = text("id", TEXT, "");
    private static final Param<String> AVATAR_URL = text("avatarUrl", TEXT, "");
    private static final Param<List<Session.Person>> PEOPLE = Params.objects(
                    "people", needing(PERSON_ID).and(LABEL, AVATAR_URL), "")
            .map(all -> all.stream()
                    .map(Args::strictly)
                    .map(one -> new Session.Person(one.require(PERSON_ID), one.get(LABEL), one.get(AVATAR_URL)))
                    .toList());

    private static final Param<List<Args>> SESSIONS = Params.objects(
            "sessions",
            needing(KEY)
                    .and(
                            AGENT_ID,
                            LABEL,
                            DERIVED_TITLE,
                            KIND,
                            RUN,
                            RUN_ID,
                            DIGEST,
                            PULL_REQUESTS,
                            UNAVAILABLE,
                            RATE_LIMITED,
                            ARCHIVED,
                            LAST_ACTIVITY_AT,
                            PREVIEW,
                            PEOPLE),
            "A fact that is left out is kept, and null restores its default.");
    private static final Param<String> MODEL =
            text("model", 320, "`provider/model`, for a session whose agent runs on the linked Gateway.");
    private static final Param<Long> LIMIT = Params.whole("limit", 1, 10_000, "Default: 1000.");

    private final GatewayLink link;

    public SessionOperations(GatewayLink link) {
        this.link = link;
    }

    public static void declare(Declarations<SessionOperations> all) {
        all.write(needing(KEY).and(AGENT_ID, LABEL, MODEL), SessionOperations::create)
                .usingLink()
                .answering(Answer.with("ok", Boolean.class).and("key", String.class))
                .gatewayMethod("sessions.create", "`{ok, key}`. Registers a session, or sets its label.");
        all.write(needing(KEY).and(AGENT_ID), call -> {
                    String key = SessionParams.ownKey(call.args(), KEY);
                    return call.answer(
                            new DeleteSession(key), deleted -> Map.of("ok", true, "key", key, "deleted", deleted));
                })
                .answering(Answer.with("ok", Boolean.class)
                        .and("key", String.class)
                        .and("deleted", Boolean.class))
                .gatewayMethod("sessions.delete", "`{ok, key, deleted}`.");
        all.read(needing(KEY).and(AGENT_ID), SessionOperations::describe)
                .answering(Answer.ANY.and("session", Session.class, Answer.Form.OPTIONAL))
                .gatewayMethod("sessions.describe", "`{session?}`. A draft or incognito session is not described.");
        all.read(taking(AGENT_ID, LIMIT), SessionOperations::list)
                .answering(Answer.listing("sessions", Session.class).and("count", Long.class))
                .gatewayMethod(
                        "sessions.list",
                        "`{sessions, count}`, the most recently active first, without dock, draft and incognito sessions.");
        all.write(
                        needing(SESSIONS),
                        call -> call.send(
                                "reported",
                                new ReportSessions(call.require(SESSIONS).stream()
                                        .map(SessionOperations::facts)
                                        .toList())))
                .answering(Answer.with("reported", Long.class))
                .method(
                        "sessions.report",
                        "`{reported}`. Registers unknown keys and merges the facts, all or none. Linked cards follow at once.");
    }

    private CompletableFuture<?> create(Invocation call) {
        String key = SessionParams.ownKey(call.args(), KEY);
        String model = call.get(MODEL);
        GatewayChat gateway = link.chat();
        CompletableFuture<?> there = model != null && gateway.canDeliver(key, Message.Kind.PROMPT)
                ? gateway.chooseModel(key, model)
                : completedFuture(true);
        return there.thenCompose(
                        made -> call.send(new ReportSessions(List.of(SessionFacts.labelled(key, call.get(LABEL))))))
                .thenApply(count -> Map.of("ok", true, "key", key));
    }

    private static CompletableFuture<?> list(Invocation call) {
        String agent = call.get(AGENT_ID);
        int limit = call.get(LIMIT, 1000L).intValue();
        return call.ask(new ListSessions(agent, limit))
                .thenApply(sessions -> Map.of("sessions", sessions, "count", sessions.size()));
    }

    private static CompletableFuture<?> describe(Invocation call) {
        String key = SessionParams.ownKey(call.args(), KEY);
        return call.ask(new DescribeSession(key))
                .thenApply(found ->
                        found.map(session -> Map.of("session", session)).orElse(Map.of()));
    }

    private static SessionFacts facts(Args entry) {
        Args given = entry.strictly();
        return new SessionFacts(
                SessionParams.key(given, KEY),
                change(given, AGENT_ID),
                change(given, LABEL),
                change(given, DERIVED_TITLE),
                change(given, KIND),
                change(given, RUN),
                change(given, RUN_ID),
                change(given, DIGEST),
                change(given, PULL_REQUESTS),
                change(given, UNAVAILABLE),
                change(given, RATE_LIMITED),
                change(given, ARCHIVED),
                change(given, LAST_ACTIVITY_AT),
                change(given, PREVIEW),
                change(given, PEOPLE));
    }

    private static <T> @Nullable ValuePatch<T> change(Args given, Param<T> fact) {
        return given.has(fact) ? new ValuePatch<>(given.get(fact)) : null;
    }

    private static Session.Digest digest(Args given) {
        return new Session.Digest(given.strictly().require(HEALTH), given.get(HEADLINE), given.get(ASSESSMENT));
    }
}
