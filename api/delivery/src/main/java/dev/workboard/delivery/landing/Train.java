package dev.workboard.delivery.landing;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.RecordChecks;
import dev.workboard.command.gate.ReturnChange;
import dev.workboard.command.gate.Verdict;
import dev.workboard.delivery.change.Committer;
import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.git.Packs;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.delivery.repository.AcceptanceFiles;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Changes as one commit each on a tip, in the queue's order. The commits stay the same while the changes before them land, so a check that
 * was started ahead stays good. They enter the clone only from the branch, since workers can read the clone and a commit may hold hidden tests.
 */
final class Train implements AutoCloseable {
    record Car(Card card, String commit, String tree) {
        ChangeRound round() {
            return ChangeRound.of(card);
        }
    }

    private final GateServices with;
    private final Project project;
    private final ScratchRepository store;
    private final int prunings;
    private final List<Car> cars = new ArrayList<>();

    /** The changes that conflict with those in the train, or repeat them. They wait until the train has become shorter. */
    private final Set<ChangeRound> passedOver = new HashSet<>();

    private String tip;

    Train(GateServices with, Project project, String tip) throws IOException {
        this.with = with;
        this.project = project;
        this.tip = tip;
        prunings = with.repositories().prunings(project.name());
        store = ScratchRepository.beside(project.copy());
    }

    /** Whether its commits are still the right ones. */
    boolean standsOn(Project now, String presentTip) {
        return tip.equals(presentTip) && project.settings().equals(now.settings()) && !predatesRedaction();
    }

    /** Whether a redaction has pruned the clone since. Its store may then hold the redacted text in a merged file. */
    boolean predatesRedaction() {
        return prunings != with.repositories().prunings(project.name());
    }

    String tip() {
        return tip;
    }

    List<Car> cars() {
        return List.copyOf(cars);
    }

    List<ChangeRound> rounds() {
        return cars.stream().map(Car::round).toList();
    }

    /** Returns how many changes one of its commits holds, or 0 for another commit. */
    int lengthAt(String commit) {
        return cars.stream().map(Car::commit).toList().indexOf(commit) + 1;
    }

    /** Puts a change at the end if it fits there. One that does not even fit on the tip leaves the queue. */
    void add(Card card) throws IOException {
        ChangeRound round = ChangeRound.of(card);
        if (passedOver.contains(round)) {
            return;
        }
        GateEvent.ChangeCommitted committed =
                requireNonNull(requireNonNull(card.change()).committed());
        if (!with.repositories().obtain(project, committed)) {
            with.send(ReturnChange.forMissingCommit(round, State.LANDING));
            return;
        }
        String head = cars.isEmpty() ? tip : cars.get(cars.size() - 1).commit;
        Optional<String> tree = treeOn(head, card, committed);
        if (tree.isPresent()) {
            cars.add(new Car(
                    card, Committer.of(project).commit(store.repository(), card, tree.get(), head), tree.get()));
        } else {
            passedOver.add(round);
            if (!head.equals(tip)) {
                treeOn(tip, card, committed);
            }
        }
    }

    /** Returns the tree of a change on a commit, unless it conflicts there or adds nothing. On the tip, that is also recorded. */
    private Optional<String> treeOn(String head, Card card, GateEvent.ChangeCommitted committed) throws IOException {
        BareRepository repository = store.repository();
        Merge merge = Merge.apply(repository, committed.commit(), committed.base(), head);
        if (!merge.clean()) {
            if (head.equals(tip)) {
                with.turns().record(card, State.LANDING, merge);
            }
            return Optional.empty();
        }
        String tree = AcceptanceFiles.of(card, with.repositories()).layOver(repository, merge.tree(), tip);
        if (!MergeQueue.hasLandedOtherwise(card, tree, repository.treeOf(head)) || mayLandEmpty(card)) {
            return Optional.of(tree);
        }
        if (head.equals(tip)) {
            with.send(new RecordChecks(
                    ChangeRound.of(card),
                    State.LANDING,
                    List.of(),
                    new Verdict.Held("The same change has landed meanwhile, so this one is checked again.", null)));
        }
        return Optional.empty();
    }

    private static boolean mayLandEmpty(Card card) {
        CardChange change = requireNonNull(card.change());
        return change.override() != null
                || change.flags().stream().anyMatch(flag -> flag.kind() == Flag.Kind.ALREADY_LANDED);
    }

    /** Keeps only the first changes. */
    void shorten(int length) {
        if (length < cars.size()) {
            cars.subList(length, cars.size()).clear();
            passedOver.clear();
        }
    }

    Batch batch(int length, CheckRun checks) {
        Map<ChangeRound, String> commits = new LinkedHashMap<>();
        cars.subList(0, length).forEach(car -> commits.put(car.round(), car.commit));
        return new Batch(tip, store.repository(), commits, checks);
    }

    /** Notes that the branch has moved to one of its commits. */
    void advance(int length) {
        tip = cars.get(length - 1).commit;
        cars.subList(0, length).clear();
        passedOver.clear();
    }

    /** Copies the first commits into a store of their own, in which a check finds nothing of the changes after them. */
    ScratchRepository export(int length) throws IOException {
        ScratchRepository copy = ScratchRepository.beside(project.copy());
        try {
            Path pack = copy.repository().folder.resolve("train.pack");
            new Packs(store.repository()).write(pack, List.of(cars.get(length - 1).commit), List.of(tip));
            new Packs(copy.repository()).read(pack, List.of());
            return copy;
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
