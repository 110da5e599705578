package dev.workboard.protocol.agent;

import static dev.workboard.protocol.catalog.CommonParams.BOARD_FILTER;
import static dev.workboard.protocol.catalog.CommonParams.ID;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;

import dev.workboard.command.card.ClaimScope;
import dev.workboard.command.dispatch.ResumeAgent;
import dev.workboard.command.usage.ReportUsage;
import dev.workboard.domain.Dollars;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Usage;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.inbox.ListRestingAgents;
import dev.workboard.query.usage.ReadUsage;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

public final class AgentOperations implements OperationGroup {
    private static final Param<Long> INPUT_TOKENS =
            Params.whole("inputTokens", 0, Usage.MOST_TOKENS, "Since your last report, cached ones included.");
    private static final Param<Long> CACHED_TOKENS =
            Params.whole("cachedInputTokens", 0, Usage.MOST_TOKENS, "How many of them came from a cache.");
    private static final Param<Long> OUTPUT_TOKENS = Params.whole("outputTokens", 0, Usage.MOST_TOKENS, "");
    private static final Param<Double> COST = Params.number("costUsd", "Leave it out if you do not know it.");
    private static final Param<String> MODEL = Params.text("model", 160, "");
    private static final Param<Long> SINCE = Params.whole("since", 0, "The first time that counts.");
    private static final Param<Long> UNTIL = Params.whole("until", 0, "The first time that does not count.");
    private static final Param<ReadUsage.Grouping> BY =
            Params.choice("by", ReadUsage.Grouping.class, "Default: `board`.");
    private static final Param<String> AGENT_ID = Params.text("agentId", 120, "");

    private final LiveSettings settings;

    public AgentOperations(LiveSettings settings) {
        this.settings = settings;
    }

    public static void declare(Declarations<AgentOperations> all) {
        all.write(
                        needing(ID, INPUT_TOKENS, OUTPUT_TOKENS).and(CACHED_TOKENS, COST, MODEL),
                        AgentOperations::reportUsage)
                .withinBoards()
                .answering(Answer.CARD.and("budgetSpent", Boolean.class))
                .method("usage.report", "`{card, budgetSpent}`. Adds usage to a card, in the name of its owner.")
                .scoped(ClaimScope.Rule.HOLDER_WHILE_LIVE)
                .tool(
                        "usage_report",
                        "Report the tokens that your work on a card has used since your last report. If the answer has budgetSpent, release the card and stop.");
        all.read(
                        taking(BOARD_FILTER, SINCE, UNTIL, BY),
                        call -> call.ask(new ReadUsage(
                                call.get(BOARD_FILTER),
                                call.get(SINCE),
                                call.get(UNTIL),
                                call.get(BY, ReadUsage.Grouping.BOARD))))
                .answering(ReadUsage.Report.class)
                .method(
                        "usage.read",
                        "`{rows, total, hasMore}`. Each of up to 1000 rows is a `key` with `{inputTokens, outputTokens, costUsd?, unpricedTokens?, estimatedUsd?}`, which is also the shape of `total`.");

        all.read(Signature.NONE, call -> call.ask("agents", new ListRestingAgents()))
                .answering(Answer.listing("agents", ListRestingAgents.Resting.class))
                .method(
                        "agents.resting",
                        "`{agents: [{agentId, state, reason, since, until}]}`: those whose `state` is `cooling_down` or `paused`.");
        all.write(needing(AGENT_ID), call -> call.send("resumed", new ResumeAgent(call.require(AGENT_ID))))
                .answering(Answer.with("resumed", Boolean.class))
                .method(
                        "agents.resume",
                        "`{resumed}`. Ends an agent's cooling down or pause, or lets it run on the server after its runner keys were revoked.");
        all.admin(
                        Signature.NONE,
                        (group, call) ->
                                CompletableFuture.completedFuture(Map.of("needsRestart", group.settings.reload())))
                .answering(Answer.listing("needsRestart", String.class))
                .method(
                        "settings.reload",
                        "`{needsRestart}`. The node that answers reads its agents, prices, repositories, isolation and webhooks again, and names the other sections that have changed.");
    }

    private CompletableFuture<?> reportUsage(Invocation call) {
        Double dollars = call.get(COST);
        if (dollars != null && (dollars < 0 || dollars > Usage.MOST_DOLLARS)) {
            throw Refusal.invalid(
                    COST.name(),
                    "costUsd must be from 0 to " + Usage.MOST_DOLLARS + ". Leave it out if you do not know it.");
        }
        long input = call.require(INPUT_TOKENS);
        long cached = call.get(CACHED_TOKENS, 0L);
        if (cached > input) {
            throw Refusal.invalid(
                    CACHED_TOKENS.name(), "cachedInputTokens is a part of inputTokens, and cannot be more.");
        }
        Usage usage = Usage.of(
                input, cached, call.require(OUTPUT_TOKENS), dollars == null ? null : Dollars.toMicros(dollars));
        return call.answer(new ReportUsage(
                call.target(), call.owner(), call.get(MODEL), settings.now().priced(usage, call.get(MODEL))));
    }
}
