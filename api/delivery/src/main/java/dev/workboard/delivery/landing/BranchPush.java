package dev.workboard.delivery.landing;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.PrepareLanding;
import dev.workboard.command.gate.RecordLandings;
import dev.workboard.delivery.check.CheckRequest;
import dev.workboard.delivery.git.CommitObject;
import dev.workboard.delivery.repository.Project;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Moves a branch forward to a batch of changes, and never by force. */
record BranchPush(GateServices with) {
    /** Returns the commits as which some waiting cards are on the branch already. */
    Map<CardId, String> readBack(Project project, List<Card> waiting, String tip) throws IOException {
        Map<CardId, String> landed = new LinkedHashMap<>();
        for (Card card : waiting) {
            for (GateEvent.LandingPrepared prepared :
                    requireNonNull(card.change()).landings()) {
                if (project.copy().has(prepared.commit()) && project.copy().isAncestor(prepared.commit(), tip)) {
                    landed.put(card.id(), prepared.commit());
                }
            }
        }
        return landed;
    }

    /**
     * Tries to land a batch that has passed, and returns whether the branch now has it. It returns false if the batch is outdated, because the
     * branch has moved or a change was withdrawn, and throws if the branch refuses it. The branch must just have been fetched,
     * since a fast-forward would undo a rewind that happened while the checks ran.
     */
    boolean land(Project project, Batch batch, List<Card> cards) throws IOException {
        // The run is the next tip's baseline, and whoever sees that tip must find it. With hidden tests, that waits
        // for the landing.
        if (!CheckRequest.holdHiddenTests(cards)) {
            recordBaseline(project, batch);
        }
        try (Closeable pushing = with.repositories().pushes().begin()) {
            if (!with.send(new PrepareLanding(commitsOf(batch), batch.checks().results())) || !push(project, batch)) {
                return false;
            }
        }
        recordBaseline(project, batch);
        Map<CardId, String> landed = new LinkedHashMap<>();
        batch.commits().forEach((round, commit) -> landed.put(round.cardId(), commit));
        with.send(new RecordLandings(landed));
        return true;
    }

    private void recordBaseline(Project project, Batch batch) throws IOException {
        if (!batch.checks().results().isEmpty()
                && with.baselines()
                        .find(
                                project.boundTo(batch.checks().definition()),
                                baseline -> baseline.result().commit().equals(batch.head()))
                        .isEmpty()) {
            with.baselines().record(project, batch.head(), batch.checks());
        }
    }

    private boolean push(Project project, Batch batch) throws IOException {
        IOException refusal = null;
        try {
            project.remote().advance(batch.store(), batch.tip(), batch.head());
        } catch (IOException e) {
            refusal = e;
        }
        // A push may have worked although it failed, and the other way round. Only the branch knows.
        String tip = with.repositories().fetch(project);
        if (tip.equals(batch.tip())) {
            throw refusal != null
                    ? refusal
                    : new IOException("The remote took the push, but its branch "
                            + project.settings().branch() + " does not have the commit.");
        }
        return tip.equals(batch.head()) || project.copy().isAncestor(batch.head(), tip);
    }

    private static Map<ChangeRound, PrepareLanding.Commit> commitsOf(Batch batch) throws IOException {
        Map<String, CommitObject> objects =
                CommitObject.read(batch.store(), batch.commits().values());
        Map<ChangeRound, PrepareLanding.Commit> commits = new LinkedHashMap<>();
        batch.commits().forEach((round, id) -> {
            CommitObject object = requireNonNull(objects.get(id));
            commits.put(round, new PrepareLanding.Commit(id, object.sha256(), object.tree()));
        });
        return commits;
    }
}
