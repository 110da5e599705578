package dev.workboard.delivery.landing;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.PrepareLanding;
import dev.workboard.delivery.git.CommitObject;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Moves a branch forward to a batch of changes, and never by force. */
record BranchPush(Repositories repositories, Writer writer) {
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
     * branch has moved or a change was withdrawn, and throws if the branch refuses it.
     */
    boolean land(Project project, Batch batch) throws IOException {
        // A fast-forward would undo a rewind of the branch that happened while the checks ran.
        if (!repositories.fetch(project).equals(batch.tip())
                || !writer.send(
                                new PrepareLanding(
                                        commitsOf(batch), batch.checks().results()),
                                Repositories.ACTOR)
                        .join()) {
            return false;
        }
        IOException refusal = null;
        try {
            project.remote().advance(batch.store().repository(), batch.tip(), batch.head());
        } catch (IOException e) {
            refusal = e;
        }
        // A push may have worked although it failed, and the other way round. Only the branch knows.
        String tip = repositories.fetch(project);
        if (tip.equals(batch.tip())) {
            throw refusal != null
                    ? refusal
                    : new IOException("The remote took the push, but its branch "
                            + project.settings().branch() + " does not have the commit.");
        }
        return project.copy().isAncestor(batch.head(), tip);
    }

    private static Map<ChangeRound, PrepareLanding.Commit> commitsOf(Batch batch) throws IOException {
        Map<String, CommitObject> objects =
                CommitObject.read(batch.store().repository(), batch.commits().values());
        Map<ChangeRound, PrepareLanding.Commit> commits = new LinkedHashMap<>();
        batch.commits().forEach((round, id) -> {
            CommitObject object = requireNonNull(objects.get(id));
            commits.put(round, new PrepareLanding.Commit(id, object.sha256(), object.tree()));
        });
        return commits;
    }
}
