package dev.workboard.delivery.gate;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.delivery.landing.GateServices;
import dev.workboard.delivery.landing.Landing;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.node.config.Repository;
import dev.workboard.query.gate.ListBusyRepositories;
import dev.workboard.query.gate.ListChanges;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/** Gives each repository's way of landing its turn when that is due. Only the leader takes turns. */
record LandingTurns(GateServices services, List<Landing> landings, GateTasks tasks, BooleanSupplier leads) {
    /** Starts the turns that are due, and says when to look again for the others. */
    Optional<Duration> take() {
        Set<String> names = new TreeSet<>(services.repositories().names());
        names.addAll(
                services.queries().ask(new ListBusyRepositories(State.LANDING)).join());
        List<Duration> waits = new ArrayList<>();
        names.forEach(repository -> takeTurn(repository).ifPresent(waits::add));
        return waits.stream().min(Comparator.naturalOrder());
    }

    /** A repository that the settings lack gets the first way's turn, which holds its changes for that. */
    private Optional<Duration> takeTurn(String repository) {
        String name = "landing " + repository;
        if (!tasks.mayStart(name)) {
            return Optional.of(Gatekeeper.LOOK_AGAIN);
        }
        Optional<Repository> settings = services.repositories().settingsOf(repository);
        Landing landing = landings.stream()
                .filter(way -> settings.map(way::serves).orElse(true))
                .findFirst()
                .orElseThrow();
        Optional<Duration> due = landing.dueIn(repository);
        if (due.filter(Duration::isZero).isEmpty()) {
            return due;
        }
        tasks.start(
                name,
                () -> landing.turn(repository, leads),
                trouble -> services.hold(
                        services
                                .queries()
                                .ask(new ListChanges(State.LANDING, repository, Gatekeeper.LOOKED_AT))
                                .join()
                                .stream()
                                .map(ChangeRound::of)
                                .toList(),
                        State.LANDING,
                        trouble));
        return Optional.of(Gatekeeper.LOOK_AGAIN);
    }
}
