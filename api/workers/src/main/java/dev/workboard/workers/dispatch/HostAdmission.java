package dev.workboard.workers.dispatch;

import dev.workboard.command.dispatch.Admission;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.HostPaths;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.runtime.RunnerPool;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether this host may start a card for a caller. The path access that the card stores and the caller's both
 * apply, so neither can widen the other.
 */
record HostAdmission(
        Settings settings,
        WorkerRuntime runtime,
        RunnerPool runners,
        WorkspaceAccess caller,
        @Nullable String provider,
        SupervisedRuns runs,
        Workspaces workspaces)
        implements Admission {
    /** Returns the settings that a run of this agent would have. On a Gateway, the Gateway chooses the provider. */
    Agent agent(String id) {
        return settings.agent(id, provider == null || runtime.runsElsewhere(id) ? null : provider);
    }

    @Override
    public List<String> agentsFor(Card card) {
        return new SkillRouting(settings, runtime, runners).agentsFor(card);
    }

    @Override
    public List<Hold> holds(Card card, @Nullable Board board, String agentId) {
        String repository =
                Optional.ofNullable(Policy.of(board)).map(Policy::repository).orElse(null);
        // On a repository every card gets a worktree, whatever path it names.
        Optional<Hold> place = repository == null
                ? whyNotThere(card, agentId).map(why -> new Hold(Refusal.Reason.WORKSPACE, why))
                : repositoryAway(repository);
        Optional<Hold> skills = new SkillRouting(settings, runtime, runners).hold(card, agentId);
        // The last run's usage comes as it exits, and neither its session nor its worktree can be shared.
        List<Hold> holds = holds(
                card, agentId, place, repository != null || agent(agentId).engine() != null || runners.serves(agentId));
        return skills.isEmpty()
                ? holds
                : Stream.concat(
                                skills.stream(),
                                holds.stream().filter(hold -> hold.reason() != Refusal.Reason.NO_RUNTIME))
                        .toList();
    }

    /** Returns the admission that explains a wait. On a board that dispatches itself, it checks paths against the access that the board stores. */
    Admission explaining() {
        return new Admission() {
            @Override
            public List<String> agentsFor(Card card) {
                return HostAdmission.this.agentsFor(card);
            }

            @Override
            public List<Hold> holds(Card card, @Nullable Board board, String agentId) {
                WorkspaceAccess access =
                        Optional.ofNullable(board).flatMap(Board::autoDispatch).orElse(caller);
                return new HostAdmission(settings, runtime, runners, access, provider, runs, workspaces)
                        .holds(card, board, agentId);
            }
        };
    }

    @Override
    public Set<CardId> withWorkers(BoardId board) {
        return runs.cardsOn(board);
    }

    List<Hold> holdsOfReviewer(Card card, String reviewer) {
        return holds(
                card,
                reviewer,
                Optional.ofNullable(card.change()).map(CardChange::repository).flatMap(this::repositoryAway),
                true);
    }

    private List<Hold> holds(Card card, String agentId, Optional<Hold> place, boolean waitsForExit) {
        return Stream.of(
                        place,
                        runtime.whyNotFor(agentId, agent(agentId))
                                .map(why -> new Hold(Refusal.Reason.NO_RUNTIME, why))
                                .or(() ->
                                        runners.serves(agentId) ? runners.whyNotNow(card, agentId) : Optional.empty()),
                        Optional.of(new Hold(
                                        Refusal.Reason.WORKER_EXITING,
                                        "The card's last worker is still exiting. Wait a moment, or stop it."))
                                .filter(hold -> waitsForExit && card.claim() == null && runs.anyFor(card.id())))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Hold> repositoryAway(String repository) {
        return workspaces.whyNotIn(repository).map(why -> new Hold(Refusal.Reason.REPOSITORY, why));
    }

    /** Whether the card may use any checkout on the host, and have Git run for it. */
    boolean fullHost(Card card) {
        WorkspaceAccess stored = card.get(Field.WORKSPACE_ACCESS);
        return caller.unrestricted() && stored != null && stored.unrestricted();
    }

    @Override
    public boolean refusesEveryFolder(String assignee) {
        Agent agent = agent(assignee);
        return agent.workspace() == null || !agent.isConfined();
    }

    private Optional<String> whyNotThere(Card card, String agentId) {
        String path = card.hostPath();
        if (path != null && runners.serves(agentId)) {
            return Optional.of("The card names a folder of the server, and " + agentId
                    + " works on runners. Use a board with a repository.");
        }
        WorkspaceAccess stored = card.get(Field.WORKSPACE_ACCESS);
        if (path == null || fullHost(card)) {
            return Optional.empty();
        }
        if (stored == null && caller.unrestricted()) {
            return Optional.of("Nobody's authority is recorded for the card's workspace. Save its workspace again.");
        }
        String because = caller.unrestricted()
                ? "The card's workspace was set by a restricted caller"
                : "This dispatch has no admin scope (--admin on the command line)";
        Agent agent = agent(agentId);
        Optional<Path> home = Optional.ofNullable(agent.workspace()).flatMap(HostPaths::resolve);
        if (home.isEmpty() || !home.equals(HostPaths.resolve(path))) {
            return Optional.of(because + ", so it can start only in exactly the configured workspace of " + agentId
                    + ", which " + path + " is not.");
        }
        if (!HostPaths.permits(caller, path)
                || (stored != null && (!HostPaths.permits(stored, path) || Boolean.FALSE.equals(stored.writable())))) {
            return Optional.of(because + ", and may not write to " + path + ".");
        }
        return agent.isConfined()
                ? Optional.empty()
                : Optional.of(because + ", so it can start only on a runtime that is marked confined, and that of "
                        + agentId + " is not.");
    }
}
