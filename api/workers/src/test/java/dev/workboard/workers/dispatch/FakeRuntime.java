package dev.workboard.workers.dispatch;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.session.Session;
import dev.workboard.node.config.Agent;
import dev.workboard.workers.runtime.RunnerPool;
import dev.workboard.workers.runtime.WorkerRuntime;
import dev.workboard.workers.runtime.WorkerRuntime.Ending;
import dev.workboard.workers.runtime.WorkerRuntime.Job;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Starts workers that do nothing until a test ends them. Agents named {@code remote-…} share a runner with one slot. */
final class FakeRuntime implements WorkerRuntime, RunnerPool {
    record Worker(Job job, CompletableFuture<Ending> ending) implements Run {
        @Override
        public RunEvent.LaunchAccepted accepted() {
            return new RunEvent.LaunchAccepted(job.sessionKey(), job.provisionalRunId(), "fake", null);
        }

        @Override
        public void abort(Ending why) {
            ending.complete(why);
        }

        @Override
        public boolean outlivesServer() {
            return isRemote(job.agentId());
        }
    }

    final Map<CardId, FakeWorkspaces.Action> onStart = new ConcurrentHashMap<>();
    final List<Worker> workers = new CopyOnWriteArrayList<>();
    private final Set<RunClaim> reserved = ConcurrentHashMap.newKeySet();

    private static boolean isRemote(String agentId) {
        return agentId.startsWith("remote-");
    }

    List<CardId> started() {
        return workers.stream().map(worker -> worker.job.cardId()).toList();
    }

    void exit(CardId card) {
        workers.stream()
                .filter(worker -> worker.job.cardId().equals(card))
                .forEach(worker -> worker.ending.complete(new Ending(Session.Run.COMPLETED, null)));
    }

    @Override
    public Run start(Job job) throws IOException {
        onStart.getOrDefault(job.cardId(), () -> {}).run();
        Worker worker = new Worker(job, new CompletableFuture<>());
        workers.add(worker);
        return worker;
    }

    @Override
    public Optional<String> whyNotFor(String agentId, Agent agent) {
        return Optional.empty();
    }

    @Override
    public Optional<Hold> whyNotNow(Card card, String agentId) {
        return isRemote(agentId) && !reserved.isEmpty()
                ? Optional.of(new Hold(Refusal.Reason.OWNER_BUSY, "The runner is full."))
                : Optional.empty();
    }

    @Override
    public boolean serves(String agentId) {
        return isRemote(agentId);
    }

    @Override
    public Set<String> agents() {
        return Set.of();
    }

    @Override
    public List<Offer> offers() {
        return List.of();
    }

    @Override
    public List<Inherited> takeOver(Runnable slotFreed) {
        return List.of();
    }

    @Override
    public void standBy() {}

    @Override
    public void dropLost() {}

    @Override
    public boolean runsElsewhere(String agentId) {
        return isRemote(agentId);
    }

    @Override
    public void reserve(Card claimed) {
        if (isRemote(claimed.owner())) {
            reserved.add(RunClaim.of(claimed));
        }
    }

    @Override
    public void release(RunClaim claim) {
        reserved.remove(claim);
    }
}
