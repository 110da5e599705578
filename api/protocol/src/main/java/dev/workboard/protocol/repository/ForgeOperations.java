package dev.workboard.protocol.repository;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.forge.Forges;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import java.util.concurrent.CompletableFuture;

/** Lets an operator learn whether a repository's forge takes its token. */
public final class ForgeOperations implements OperationGroup {
    private static final Param<String> REPOSITORY = Params.text("repository", 80, "Its name in the settings.");

    private final Forges forges;
    private final Scheduler scheduler;

    public ForgeOperations(Forges forges, Scheduler scheduler) {
        this.forges = forges;
        this.scheduler = scheduler;
    }

    public static void declare(Declarations<ForgeOperations> all) {
        all.admin(Signature.needing(REPOSITORY), ForgeOperations::prove)
                .answering(Forges.Standing.class)
                .method(
                        "repositories.forge",
                        "`{kind, repository, user?, obstacle?, caveat?}`. It asks the repository's forge whether the token works and may push. `obstacle` says why not.");
    }

    private CompletableFuture<?> prove(Invocation call) {
        String name = call.require(REPOSITORY);
        return CompletableFuture.supplyAsync(() -> forges.prove(name), scheduler);
    }
}
