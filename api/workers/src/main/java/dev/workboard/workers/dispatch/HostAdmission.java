package dev.workboard.workers.dispatch;

import dev.workboard.command.dispatch.Admission;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.node.config.HostPaths;
import dev.workboard.node.config.Settings;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether this host may start a card for a caller. The path access that the card stores and the caller's both
 * apply, so neither can widen the other.
 */
public record HostAdmission(Settings settings, WorkerRuntime runtime, WorkspaceAccess caller) implements Admission {

    @Override
    public List<Hold> holds(Card card, @Nullable Board board) {
        return Stream.concat(
                        whyNotThere(card).map(why -> new Hold(Refusal.Reason.WORKSPACE, why)).stream(),
                        runtime
                                .whyNotFor(card.assignee())
                                .map(why -> new Hold(Refusal.Reason.NO_RUNTIME, why))
                                .stream())
                .toList();
    }

    /** Whether the card may use any checkout on the host, and have Git run for it. */
    boolean fullHost(Card card) {
        WorkspaceAccess stored = card.get(Field.WORKSPACE_ACCESS);
        return caller.unrestricted() && stored != null && stored.unrestricted();
    }

    @Override
    public boolean refusesEveryFolder(String assignee) {
        Settings.Agent agent = settings.agent(assignee);
        return agent.workspace() == null || !agent.isConfined();
    }

    private Optional<String> whyNotThere(Card card) {
        String path = card.hostPath();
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
        Settings.Agent agent = settings.agent(card.assignee());
        Optional<Path> home = Optional.ofNullable(agent.workspace()).flatMap(HostPaths::resolve);
        if (home.isEmpty() || !home.equals(HostPaths.resolve(path))) {
            return Optional.of(because + ", so it can start only in exactly the configured workspace of "
                    + card.assignee() + ", which " + path + " is not.");
        }
        if (!HostPaths.permits(caller, path)
                || (stored != null && (!HostPaths.permits(stored, path) || Boolean.FALSE.equals(stored.writable())))) {
            return Optional.of(because + ", and may not write to " + path + ".");
        }
        return agent.isConfined()
                ? Optional.empty()
                : Optional.of(because + ", so it can start only on a runtime that is marked confined, and that of "
                        + card.assignee() + " is not.");
    }
}
