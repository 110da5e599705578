package dev.workboard.server;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.delivery.GitWorkspaces;
import dev.workboard.delivery.change.CardWorktrees;
import dev.workboard.delivery.change.ChangeRedaction;
import dev.workboard.delivery.change.RunnerCode;
import dev.workboard.delivery.change.WorktreeLeases;
import dev.workboard.delivery.check.BaselineRefresh;
import dev.workboard.delivery.check.Baselines;
import dev.workboard.delivery.check.CheckSuite;
import dev.workboard.delivery.check.Checks;
import dev.workboard.delivery.check.LocalChecks;
import dev.workboard.delivery.check.PassedTrees;
import dev.workboard.delivery.check.RoutedChecks;
import dev.workboard.delivery.check.RunnerChecks;
import dev.workboard.delivery.check.SetupCache;
import dev.workboard.delivery.gate.Gatekeeper;
import dev.workboard.delivery.landing.ConflictTurns;
import dev.workboard.delivery.landing.GateServices;
import dev.workboard.delivery.landing.Landing;
import dev.workboard.delivery.landing.PushLanding;
import dev.workboard.delivery.receipt.Receipts;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.forge.Forges;
import dev.workboard.forge.PullRequestLanding;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.query.bus.Queries;
import dev.workboard.workers.dispatch.ClaimWaiters;
import dev.workboard.workers.dispatch.Dispatch;
import dev.workboard.workers.dispatch.WorkerOutput;
import dev.workboard.workers.fleet.CodeTransfers;
import dev.workboard.workers.fleet.RemoteChecks;
import dev.workboard.workers.fleet.RunnerRuntime;
import dev.workboard.workers.fleet.Runners;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.runtime.CommandRuntime;
import dev.workboard.workers.runtime.RunKeys;
import dev.workboard.workers.runtime.Runtimes;
import dev.workboard.workers.runtime.WorkerEnvironment;
import dev.workboard.workers.runtime.WorkerProcesses;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;

/** What starts workers, and the runtimes on which they run. */
@Configuration(proxyBeanMethods = false)
@Import({
    Broadcaster.class,
    GatewayLink.class,
    Repositories.class,
    CardWorktrees.class,
    WorktreeLeases.class,
    RunnerRuntime.class,
    Baselines.class,
    BaselineRefresh.class,
    Forges.class,
    ConflictTurns.class,
    PassedTrees.class,
    GateServices.class,
    GitWorkspaces.class,
    Gatekeeper.class,
    ChangeRedaction.class,
    Receipts.class,
    Runners.class,
    RemoteChecks.class,
    RunnerCode.class,
    CodeTransfers.class,
    ClaimWaiters.class,
    WorkerOutput.class,
    Dispatch.class
})
class WorkersConfiguration {
    @Bean
    List<Landing> landings(
            GateServices services, Forges forges, LiveSettings settings, Addresses addresses, Scheduler scheduler) {
        return List.of(
                new PushLanding(services, scheduler),
                new PullRequestLanding(forges, services, settings, addresses::url));
    }

    @Bean
    Bubblewrap bubblewrap(DataFolder folder, LiveSettings settings, OwnerToken token, Scheduler scheduler) {
        return new Bubblewrap(
                folder, settings::now, WorkerEnvironment.inherited(settings.environment(), token.text()), scheduler);
    }

    @Bean
    WorkerProcesses workerProcesses(
            Server.Options options,
            Bubblewrap bubblewrap,
            LiveSettings settings,
            Addresses addresses,
            OwnerToken token,
            Scheduler scheduler) {
        return new WorkerProcesses(
                options.folder(),
                bubblewrap,
                settings::now,
                options.environment(),
                token.text(),
                addresses::localUrl,
                scheduler);
    }

    @Bean
    @Primary
    WorkerRuntime runtime(
            DataFolder folder,
            LiveSettings settings,
            WorkerProcesses processes,
            RunKeys keys,
            GatewayLink link,
            RunnerRuntime runners) {
        return new Runtimes(
                settings,
                new CommandRuntime(folder, keys, processes),
                link.runtime(),
                runners,
                runners,
                () -> link.address().isPresent());
    }

    @Bean
    SetupCache setups(
            LiveSettings settings, DataFolder folder, Bubblewrap bubblewrap, OwnerToken token, Scheduler scheduler) {
        return new SetupCache(
                settings.now().workFolderIn(folder),
                CheckSuite.Host.ofServer(settings, bubblewrap, token.text(), scheduler));
    }

    @Bean
    Checks checks(
            Repositories repositories, SetupCache setups, RemoteChecks fleet, Queries queries, Scheduler scheduler) {
        return new RoutedChecks(
                new LocalChecks(repositories.workFolder(), setups, scheduler), new RunnerChecks(fleet, queries));
    }
}
