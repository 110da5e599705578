package dev.workboard.node.cluster;

import dev.workboard.domain.Json;
import dev.workboard.domain.OutcomeUnknown;
import dev.workboard.sql.NodeCoordinator;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One kind of question between nodes. Questions and answers travel as JSON. */
public final class Topic<Q, A> {
    private static final Duration ANY_NODE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration LEADER_TIMEOUT = Duration.ofSeconds(110);

    final String name;
    private final Class<Q> question;
    private final Class<A> answer;
    private final Function<Q, CompletableFuture<A>> handler;
    private final NodeRpc rpc;

    Topic(String name, Class<Q> question, Class<A> answer, Function<Q, CompletableFuture<A>> handler, NodeRpc rpc) {
        this.name = name;
        this.question = question;
        this.answer = answer;
        this.handler = handler;
        this.rpc = rpc;
    }

    /** Asks every node, and completes with this node's answer first. A node that goes away meanwhile gives none. */
    public CompletableFuture<List<A>> askAll(Q asked) {
        return handler.apply(asked)
                .thenCombine(
                        rpc.ask(name, asked, NodeCoordinator.Membership::nodes, ANY_NODE_TIMEOUT),
                        (own, others) -> Stream.concat(
                                        Stream.of(own), others.stream().map(this::read))
                                .toList());
    }

    /** Asks the leader, which must be another node. */
    public CompletableFuture<A> askLeader(Q asked) {
        return rpc.ask(
                        name,
                        asked,
                        members -> Stream.ofNullable(members.leader()).collect(Collectors.toSet()),
                        LEADER_TIMEOUT)
                .thenApply(answers -> answers.stream()
                        .findFirst()
                        .map(this::read)
                        .orElseThrow(() -> new OutcomeUnknown("The lead is passing to another node", null)));
    }

    private A read(String json) {
        return Json.MAPPER.readValue(json, answer);
    }

    CompletableFuture<String> answer(String json) {
        return CompletableFuture.completedFuture(json)
                .thenCompose(text -> handler.apply(Json.MAPPER.readValue(text, question)))
                .thenApply(Json.MAPPER::writeValueAsString);
    }
}
