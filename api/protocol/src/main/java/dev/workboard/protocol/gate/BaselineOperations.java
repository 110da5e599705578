package dev.workboard.protocol.gate;

import dev.workboard.delivery.check.BaselineRefresh;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.repository.RepositoryEvent;
import dev.workboard.domain.repository.RepositoryState;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

public record BaselineOperations(BaselineRefresh baselines) implements OperationGroup {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
    private static final Param<String> REPOSITORY = Params.text("repository", 80, "Its name in the settings.");
    private static final Param<Boolean> AGAIN =
            Params.flag("again", "Run it although the tip has one. Default: false.");
    private static final Param<Duration> WAIT =
            CommonParams.WAIT_SECONDS.describedAs("Wait up to this long for its end, at most 10.");

    /** {@code generated} is what the setup and the checks write. */
    public record BaselineView(
            String commit, long at, boolean passed, List<CheckResult> checks, List<String> generated) {
        static BaselineView of(RepositoryState.Baseline baseline) {
            RepositoryEvent.BaselineRecorded result = baseline.result();
            return new BaselineView(
                    result.commit(),
                    baseline.at(),
                    result.passed(),
                    result.checks(),
                    result.generated().paths());
        }
    }

    /** {@code hooks} are those of the checkout that run as checks of each change. */
    public record BaselineProgress(
            @Nullable String running,
            @Nullable String obstacle,
            @Nullable BaselineView baseline,
            List<String> hooks) {}

    public static void declare(Declarations<BaselineOperations> all) {
        all.admin(Signature.needing(REPOSITORY).and(AGAIN, WAIT), BaselineOperations::baseline)
                .onLeader()
                .answering(BaselineProgress.class)
                .method(
                        "repositories.baseline",
                        "`{running?, obstacle?, baseline?, hooks}`: the result of the setup and the checks on the branch's tip, which it starts if there is none. Ask again while `running` names a step.");
    }

    private CompletableFuture<?> baseline(Invocation call) {
        return baselines
                .refresh(
                        call.require(REPOSITORY),
                        call.get(AGAIN, false),
                        Collections.min(List.of(LONGEST_WAIT, call.get(WAIT, Duration.ZERO))))
                .thenApply(progress -> new BaselineProgress(
                        progress.running(),
                        progress.obstacle(),
                        progress.baseline() == null ? null : BaselineView.of(progress.baseline()),
                        progress.hooks()));
    }
}
