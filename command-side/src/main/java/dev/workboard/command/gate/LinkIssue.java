package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.card.Dependencies;
import dev.workboard.command.guard.CardGuards;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.Status;
import java.util.Optional;

/**
 * Makes the one card of a labelled issue, or makes the one ready that it already has. A card that was deleted stays so. The actor is who gave the label.
 *
 * @param id follows from the issue, as it does for an import
 */
public record LinkIssue(CardId id, BoardId board, ForgeEvent.IssueLinked link, String title, String text)
        implements Command<Optional<Card>> {
    private static final int LONGEST_TITLE = 180;
    private static final int LONGEST_NOTES = 4000;
    private static final int LONGEST_PART = 1900;
    private static final int MOST_PARTS = 6;

    @Override
    public Optional<Card> run(Call call) {
        Card known = call.findCard(id);
        if (known == null) {
            return call.log().length(Card.STREAM.stream(id.value())) > 0 ? Optional.empty() : Optional.of(create(call));
        }
        if (known.issue() != null && known.issue().watched()) {
            return Optional.of(known);
        }
        CardWrite write = CardWrite.of(call, known).add(link);
        if (known.archived()) {
            write.add(new PlanEvent.CardRestored(false));
        }
        if (known.status() != Status.RUNNING && known.status() != Status.REVIEW) {
            Policy policy = call.policy(known.board());
            Fields onBoard = policy != null && link.repository().equals(policy.repository())
                    ? Fields.NONE
                    : Fields.NONE.with(Field.BOARD_ID, board);
            write.edit(onBoard.with(Field.NOTES, notes())).move(Status.READY);
            addRest(call, write);
        }
        return Optional.of(Dependencies.settle(call, write.commit()));
    }

    private Card create(Call call) {
        Fields fields = Fields.NONE
                .with(Field.TITLE, Text.cut(title, LONGEST_TITLE))
                .with(Field.NOTES, notes())
                .with(Field.PRIORITY, Priority.NORMAL)
                .with(Field.BOARD_ID, board)
                .with(Field.SOURCE_URL, link.url());
        CardGuards guards = call.guards().cards();
        CardWrite write = CardWrite.creating(
                        call,
                        id,
                        new PlanEvent.CardCreated(
                                guards.nextNumber(), Status.READY, guards.nextPosition(board, Status.READY), fields))
                .add(link);
        addRest(call, write);
        return write.commit();
    }

    private String notes() {
        return text.isBlank() ? title : text.substring(0, endOf(0, LONGEST_NOTES));
    }

    /** The text that the notes have no room for goes into comments, which the worker's prompt has too. */
    private void addRest(Call call, CardWrite write) {
        int start = endOf(0, LONGEST_NOTES);
        for (int part = 0; start < text.length() && part < MOST_PARTS; part++) {
            int end = endOf(start, LONGEST_PART);
            String cut = part == MOST_PARTS - 1 && end < text.length() ? "\n(The rest is only in the issue.)" : "";
            write.add(new RecordEvent.CommentAdded(
                    call.newId(), "The issue goes on:\n" + text.substring(start, end) + cut));
            start = end;
        }
    }

    private int endOf(int start, int most) {
        int end = Math.min(text.length(), start + most);
        return end < text.length() && Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end;
    }
}
