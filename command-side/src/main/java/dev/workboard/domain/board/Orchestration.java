package dev.workboard.domain.board;

import static dev.workboard.domain.Values.or;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How dispatch treats a board's cards.
 *
 * @param maxRunning in a change, 0 removes the limit
 */
public record Orchestration(
        @Nullable Boolean autoDecompose,
        @Nullable Integer autoDecomposePerDispatch,
        @Retained @Nullable String defaultAssignee,
        @FreeText @Nullable String orchestratorProfile,
        @Nullable Boolean autoDispatch,
        @Nullable Integer maxRunning,
        @Nullable Integer maxRunningPerOwner,
        @Nullable Boolean autoPromote) {
    public static final Orchestration NONE = new Orchestration(null, null, null, null, null, null, null, null);

    public static Orchestration of(@Nullable Board board) {
        return board == null ? NONE : requireNonNullElse(board.settings().orchestration(), NONE);
    }

    /** How many triage cards one data pass may hand to an orchestrator. */
    public int decomposeQuota() {
        return Boolean.TRUE.equals(autoDecompose) ? requireNonNullElse(autoDecomposePerDispatch, 3) : 0;
    }

    public boolean dispatchesItself() {
        return Boolean.TRUE.equals(autoDispatch);
    }

    /** Whether cards settle as soon as their parents or dates call for it, with no dispatch. */
    public boolean promotesItself() {
        return Boolean.TRUE.equals(autoPromote);
    }

    public int slotsPerOwner() {
        return requireNonNullElse(maxRunningPerOwner, 1);
    }

    /** Whether both agree on automatic dispatch and the limits, which only an operator may change. */
    public boolean hasSameOperatorSettings(Orchestration other) {
        return dispatchesItself() == other.dispatchesItself()
                && Objects.equals(maxRunning, other.maxRunning)
                && slotsPerOwner() == other.slotsPerOwner();
    }

    public Orchestration with(@Nullable Orchestration change) {
        return change == null
                ? this
                : new Orchestration(
                        or(change.autoDecompose, autoDecompose),
                        or(change.autoDecomposePerDispatch, autoDecomposePerDispatch),
                        or(change.defaultAssignee, defaultAssignee),
                        or(change.orchestratorProfile, orchestratorProfile),
                        or(change.autoDispatch, autoDispatch),
                        Objects.equals(change.maxRunning, 0) ? null : or(change.maxRunning, maxRunning),
                        or(change.maxRunningPerOwner, maxRunningPerOwner),
                        or(change.autoPromote, autoPromote));
    }
}
