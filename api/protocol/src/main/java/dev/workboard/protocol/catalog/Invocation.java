package dev.workboard.protocol.catalog;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.card.ClaimScope;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.CardId;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.query.Query;
import dev.workboard.query.bus.Queries;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call of an operation: who calls, with which arguments, and the buses that carry its commands and queries. */
public record Invocation(
        Catalog catalog,
        Writer writer,
        Queries queries,
        InstantSource clock,
        Caller caller,
        Args args,
        ClaimScope.Rule claimRule,
        @Nullable IdempotentRequest request) {
    public <T> @Nullable T get(Param<T> param) {
        return args.get(param);
    }

    public <T> T get(Param<T> param, T fallback) {
        return args.get(param, fallback);
    }

    public <T> T require(Param<T> param) {
        return args.require(param);
    }

    /** Sends a command after which the handler has more to do. */
    public <R> CompletableFuture<R> send(Command<R> command) {
        return request == null ? writer.send(command, caller.actor()) : request.send(command);
    }

    /** Sends a command that may find nothing to do, and so give no answer. An answer is kept for a repeat, in the command's own commit. */
    public <R> CompletableFuture<R> attempt(Command<R> command, Function<R, Optional<?>> answer) {
        return request == null ? writer.send(command, caller.actor()) : request.send(command, answer);
    }

    /** Answers with what the command's result gives. The function must be pure, as it may also run on the writer's thread. */
    public <R> CompletableFuture<?> answer(Command<R> command, Function<R, Object> answer) {
        return attempt(command, result -> Optional.of(answer.apply(result))).thenApply(answer);
    }

    public <R> CompletableFuture<?> answer(Command<R> command) {
        return answer(command, result -> result);
    }

    /** Does work that sends its own commands, so that a repeat of the request does not do it again. */
    public <T> CompletableFuture<T> once(Supplier<CompletableFuture<T>> work) {
        return request == null ? work.get() : request.before(work);
    }

    /** Whether the caller can ask for this call's answer again. */
    public boolean isRepeatable() {
        return request != null;
    }

    public <T> CompletableFuture<T> ask(Query<T> query) {
        return queries.ask(query);
    }

    /** Sends a command, and answers with an object that has the result as its only field. */
    public CompletableFuture<?> send(String field, Command<?> command) {
        return answer(command, result -> Map.of(field, result));
    }

    public CompletableFuture<?> ask(String field, Query<?> query) {
        return ask(query).thenApply(result -> Map.of(field, result));
    }

    public boolean byAgent() {
        return caller.actor().type() == Actor.Type.AGENT;
    }

    /**
     * Returns the claim owner that the caller acts as. An agent is always itself; an operator may name anybody in
     * {@code ownerId}, or nobody.
     */
    public @Nullable String owner() {
        return byAgent() ? caller.actor().id() : get(CommonParams.OWNER_ID);
    }

    /** Returns the claim owner as {@link #owner} does, but refuses an operator who names none. */
    public String requireOwner() {
        return byAgent() ? caller.actor().id() : require(CommonParams.OWNER_ID);
    }

    /**
     * Returns the card that the parameter {@code id} names, with the caller's claim and the version that it expects.
     */
    public Target target() {
        return target(require(CommonParams.ID));
    }

    public Target target(CardId id) {
        return new Target(
                id,
                new ClaimScope(claimRule, owner(), get(CommonParams.TOKEN)),
                args.requireIfPresent(CommonParams.EXPECTED_UPDATED_AT));
    }

    public long now() {
        return clock.millis();
    }
}
