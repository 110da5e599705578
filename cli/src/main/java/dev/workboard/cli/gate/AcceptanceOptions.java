package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.card.Card;
import dev.workboard.setup.checkout.AcceptanceFile;
import dev.workboard.setup.checkout.Checkout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** The options with which {@code run} attaches acceptance tests to its card. */
final class AcceptanceOptions {
    @Option(
            names = "--accept",
            paramLabel = "[PATH=]FILE",
            description =
                    "An acceptance test, which every check runs with and which lands with the change. For a file outside the checkout, also give its PATH in the repository. Repeat it for more.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--hidden",
            description = "Keep the acceptance tests from the worker, which learns only which of them failed.")
    boolean hidden;

    List<AcceptanceFile> read(Path here, Predicate<Checkout> isOfBoard) {
        if (hidden && arguments.isEmpty()) {
            throw new CommandFailure("--hidden needs a test to hide. Give one with --accept.", null);
        }
        return arguments.stream()
                .map(argument -> AcceptanceFile.read(argument, here, isOfBoard))
                .toList();
    }

    /** Returns the parameter {@code acceptance} of a new card, if there are any files. */
    @Nullable
    ObjectNode param(List<AcceptanceFile> files) {
        if (files.isEmpty()) {
            return null;
        }
        ObjectNode acceptance = params().put("hidden", hidden);
        files.forEach(file -> acceptance
                .withArray("files")
                .addObject()
                .put("path", file.path())
                .put("contentBase64", file.contentBase64()));
        return acceptance;
    }

    /** Returns a warning for each way in which the worker could read hidden tests all the same. */
    List<String> warnings(List<AcceptanceFile> files, Backend backend, @Nullable String agent) {
        if (!hidden) {
            return List.of();
        }
        String worker = requireNonNullElse(agent, Card.DISPATCHER);
        boolean isolated = backend.read(Rpcs.AGENTS, params()).stream()
                .anyMatch(known -> known.agentId().equals(worker) && known.isolated());
        List<String> warnings = new ArrayList<>();
        for (AcceptanceFile file : files) {
            if (file.committed()) {
                warnings.add(file.path()
                        + " is committed, so the worker can read it in the repository although it is hidden.");
            } else if (!isolated) {
                warnings.add(
                        "The worker is not isolated, so it could read the hidden " + file.source()
                                + ". The card has its own copy, so you may remove that file. Only isolate: true on the agent keeps it from both.");
            }
        }
        return warnings;
    }
}
