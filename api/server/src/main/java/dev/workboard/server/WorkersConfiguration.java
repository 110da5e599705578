package dev.workboard.server;

import dev.workboard.delivery.GitWorkspaces;
import dev.workboard.delivery.gate.ChangeFolders;
import dev.workboard.delivery.gate.CheckRunner;
import dev.workboard.delivery.gate.Gatekeeper;
import dev.workboard.delivery.gate.Repositories;
import dev.workboard.delivery.receipt.Receipts;
import dev.workboard.node.cluster.Announcer;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.workers.dispatch.Dispatch;
import dev.workboard.workers.dispatch.WaitingRoom;
import dev.workboard.workers.dispatch.WorkerOutput;
import dev.workboard.workers.runtime.CommandRuntime;
import dev.workboard.workers.runtime.RunKeys;
import dev.workboard.workers.runtime.Runtimes;
import dev.workboard.workers.runtime.WorkerEnvironment;
import dev.workboard.workers.runtime.WorkerRuntime;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What starts workers, and the runtimes on which they run. */
@Configuration(proxyBeanMethods = false)
@Import({
    Announcer.class,
    GatewayLink.class,
    Repositories.class,
    ChangeFolders.class,
    GitWorkspaces.class,
    Gatekeeper.class,
    Receipts.class,
    WaitingRoom.class,
    WorkerOutput.class,
    Dispatch.class
})
class WorkersConfiguration {
    @Bean
    WorkerRuntime runtime(
            Server.Options options,
            LiveSettings settings,
            Addresses addresses,
            OwnerToken token,
            RunKeys keys,
            GatewayLink link) {
        WorkerRuntime commands =
                new CommandRuntime(options.folder(), keys, options.environment(), token.text(), addresses::localUrl);
        return new Runtimes(
                settings, commands, link.runtime(), () -> link.address().isPresent());
    }

    @Bean
    CheckRunner checkRunner(Server.Options options, OwnerToken token) {
        return new CheckRunner(WorkerEnvironment.inherited(options.environment(), token.text()));
    }
}
