package dev.workboard.workers.dispatch;

import dev.workboard.domain.Actor;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.workers.runtime.RunnerPool;
import dev.workboard.workers.runtime.WorkerRuntime;
import org.jspecify.annotations.Nullable;

/** Who starts workers, and with which choice of model. */
record LaunchOptions(
        Actor actor,
        HostAdmission admission,
        @Nullable String provider,
        @Nullable String model) {
    /** Makes the options for a caller from the settings that are in force now. */
    record Factory(
            LiveSettings settings,
            WorkerRuntime runtime,
            RunnerPool runners,
            SupervisedRuns runs,
            Workspaces workspaces) {
        LaunchOptions of(Requester caller) {
            return of(caller, null, null);
        }

        LaunchOptions of(Requester caller, @Nullable String provider, @Nullable String model) {
            return new LaunchOptions(
                    caller.actor(),
                    new HostAdmission(settings.now(), runtime, runners, caller.access(), provider, runs, workspaces),
                    provider,
                    model);
        }
    }
}
