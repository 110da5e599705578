package dev.workboard.domain.board;

import static dev.workboard.domain.Values.or;
import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** How dispatch treats a board's cards. */
public record Orchestration(
        @Nullable Boolean autoDecompose,
        @Nullable Integer autoDecomposePerDispatch,
        @Nullable String defaultAssignee,
        @Nullable String orchestratorProfile) {
    public static final Orchestration NONE = new Orchestration(null, null, null, null);

    public static Orchestration of(@Nullable Board board) {
        return board == null ? NONE : requireNonNullElse(board.settings().orchestration(), NONE);
    }

    /** How many triage cards one data pass may hand to an orchestrator. */
    public int decomposeQuota() {
        return Boolean.TRUE.equals(autoDecompose) ? requireNonNullElse(autoDecomposePerDispatch, 3) : 0;
    }

    Orchestration with(@Nullable Orchestration change) {
        return change == null
                ? this
                : new Orchestration(
                        or(change.autoDecompose, autoDecompose),
                        or(change.autoDecomposePerDispatch, autoDecomposePerDispatch),
                        or(change.defaultAssignee, defaultAssignee),
                        or(change.orchestratorProfile, orchestratorProfile));
    }
}
