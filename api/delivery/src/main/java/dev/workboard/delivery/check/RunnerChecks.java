package dev.workboard.delivery.check;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.worktree.Layout;
import dev.workboard.delivery.worktree.VerbatimFiles;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Json;
import dev.workboard.node.config.Repository;
import dev.workboard.query.bus.Queries;
import dev.workboard.workers.fleet.CodeExchange;
import dev.workboard.workers.fleet.RemoteCheck;
import dev.workboard.workers.fleet.RemoteChecks;
import dev.workboard.workers.fleet.Sync;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Has a runner run the checks. The server only checks the commit out, since it alone has the operator's Git settings. */
public record RunnerChecks(RemoteChecks fleet, Queries queries) implements Checks {
    /** A check may be what ends its runners, so it is not passed on without end. */
    private static final int MOST_LOSSES = 3;

    @Override
    public Set<String> definitions(String repository) {
        return fleet.checkers(repository).stream()
                .map(RemoteChecks.Checker::definition)
                .collect(Collectors.toSet());
    }

    @Override
    public int places(String repository, Repository settings) {
        return Math.max(1, fleet.slots(repository));
    }

    @Override
    public CheckRun run(CheckRequest request) throws IOException {
        EligibleRunners fitting = new EligibleRunners(request, queries);
        if (fleet.checkers(request.project().name()).stream().noneMatch(fitting)) {
            throw whyNoRunner(request, fitting);
        }
        try (ScratchRepository scratch = ScratchRepository.beside(request.repository())) {
            Path folder = scratch.repository().folder;
            request.progress().accept("checkout");
            RemoteCheck.Packer packer = export(request, folder.resolve("files"));
            String tree = request.repository().treeOf(request.commit());
            for (int losses = 0; ; ) {
                request.progress().accept("waiting for a runner");
                RemoteCheck check = fleet.place(jobOf(request, packer, folder), fitting, request.wanted())
                        .orElseThrow(() -> whyNoRunner(request, fitting));
                try {
                    return RunnerAnswer.read(
                            check.await(request.wanted(), request.progress()),
                            request,
                            tree,
                            check.runner().key(),
                            check.definition());
                } catch (CannotRun there) {
                    fitting.passOver(check.runner(), there);
                } catch (RemoteCheck.Lost lost) {
                    if (++losses == MOST_LOSSES) {
                        throw lost;
                    }
                } finally {
                    fleet.release(check);
                }
            }
        }
    }

    private IOException whyNoRunner(CheckRequest request, EligibleRunners fitting) {
        String repository = request.project().name();
        return fleet.areServed()
                ? fitting.whyNoneOf(fleet.checkers(repository))
                : new CannotRun(
                        "The checks of " + repository
                                + " run on runners, and no server serves runners just now. Run workboard serve, and then start a runner.");
    }

    /** Stores the commit's files as a checkout has them, with its submodules and the copied files. Only the store is needed afterwards. */
    private static RemoteCheck.Packer export(CheckRequest request, Path folder) throws IOException {
        Project project = request.project();
        Worktree worktree = new Worktree(request.repository(), folder);
        Layout layout = new VerbatimFiles(worktree)
                .export(
                        project.checkOut(worktree, request.commit(), request.base(), "check"),
                        project.settings().copy());
        Folders.remove(folder);
        return (known, file) -> {
            new Packs(worktree.store()).write(file, layout.objects().distinct().toList(), known);
            return new CodeExchange.Packed(project.copy().shallow(), Json.MAPPER.writeValueAsString(layout));
        };
    }

    private static RemoteCheck.Job jobOf(CheckRequest request, RemoteCheck.Packer packer, Path scratch)
            throws IOException {
        CheckRequest.Only only = request.only();
        return new RemoteCheck.Job(
                new Sync.CheckOrder(
                        UUID.randomUUID().toString(),
                        request.project().name(),
                        request.base(),
                        only == null ? null : only.name(),
                        request.project().settings().reports(),
                        request.findsWritten(),
                        request.isConfidential(),
                        request.cards().stream().anyMatch(card -> card.runs().isolated())),
                packer,
                Files.createTempDirectory(scratch, "transfer"),
                request.purpose() != CheckRequest.Purpose.CHECK,
                only == null ? null : only.patience());
    }
}
